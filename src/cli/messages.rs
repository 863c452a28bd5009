//! What the console can say of a run.

use allumette::tools::{Diagnostic, Severity, Span};

fn error(code: &'static str, span: Span, message: String, hint: &str) -> Diagnostic {
    Diagnostic::new(code, Severity::Error, span, message).hint(hint)
}

pub fn impossible_draw(span: Span, value: i64, low: i64, high: i64) -> Diagnostic {
    let message = format!("--draws impose {value}, mais ce tirage va de {low} à {high}");
    error(
        "impossible_draw",
        span,
        message,
        "corrigez la liste donnée à --draws",
    )
}

pub fn output_failed(span: Span, cause: String) -> Diagnostic {
    let message = format!("impossible d'écrire le résultat : {cause}");
    error(
        "output_failed",
        span,
        message,
        "vérifiez où va la sortie du programme",
    )
}

pub fn input_failed(span: Span, cause: String) -> Diagnostic {
    let message = format!("impossible de lire l'entrée : {cause}");
    error(
        "input_failed",
        span,
        message,
        "vérifiez d'où vient l'entrée du programme",
    )
}
