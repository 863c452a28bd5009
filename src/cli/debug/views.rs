//! A paused program, as text.

use std::fmt::Write;

use allumette::tools::Variable;
use allumette::tools::check::Place;
use allumette::tools::debug::{Frame, Guard, Pause, Reason, SourceLine};
use allumette::tools::text::{excerpt, listed};

const LONGEST_LINE: usize = 160;
const SHOWN_CALLS: usize = 20;
const MARGIN: usize = 2;

pub fn reason(reason: &Reason) -> String {
    match reason {
        Reason::Breakpoint { number } => format!("Point d'arrêt {number}."),
        Reason::Changed {
            expression,
            before,
            after,
        } => {
            let [before, after] =
                [before, after].map(|value| value.as_deref().unwrap_or("(sans valeur)"));
            format!("« {expression} » passe de {before} à {after}.")
        }
    }
}

pub fn position(pause: &Pause) -> String {
    let Place { file, line, column } = pause.place();
    let routine = pause
        .routine()
        .map(|name| format!(", dans « {} »", excerpt(name)))
        .unwrap_or_default();
    format!("{file}:{line}:{column}{routine}\n{}", source(pause, MARGIN))
}

pub fn source(pause: &Pause, margin: usize) -> String {
    let drawn = |SourceLine {
                     number,
                     text,
                     is_current,
                 }| {
        let visible = text.chars().filter(|c| *c == '\t' || !c.is_control());
        let arrow = if is_current { '→' } else { ' ' };
        format!(
            "{arrow} {number:>3} │ {}",
            visible.take(LONGEST_LINE).collect::<String>()
        )
    };
    pause
        .source(margin)
        .into_iter()
        .map(drawn)
        .collect::<Vec<_>>()
        .join("\n")
}

/// Those of the current call, then the main program's.
pub fn variables(pause: &Pause) -> String {
    let drawn = |frame: Frame| {
        let mut text = match frame.routine {
            Some(name) => format!("Dans « {} » :", excerpt(&name)),
            None => "Programme principal :".to_owned(),
        };
        for Variable { name, value, .. } in frame.variables {
            let _ = match value {
                Some(value) => write!(text, "\n  {name} = {value}"),
                None => write!(text, "\n  {name} (sans valeur)"),
            };
        }
        text
    };
    pause
        .calls(1)
        .into_iter()
        .chain([pause.main_frame()])
        .map(drawn)
        .collect::<Vec<_>>()
        .join("\n")
}

pub fn stack(pause: &Pause) -> String {
    let drawn = |frame: Frame| match frame.routine {
        Some(name) => {
            format!(
                "  {}({}), ligne {}",
                excerpt(&name),
                listed(frame.arguments),
                frame.place.line
            )
        }
        None => format!("  programme principal, ligne {}", frame.place.line),
    };
    let mut lines: Vec<String> = pause.calls(SHOWN_CALLS).into_iter().map(drawn).collect();
    if pause.depth() > SHOWN_CALLS {
        lines.push(format!(
            "  … et {} autres appels",
            pause.depth() - SHOWN_CALLS
        ));
    }
    lines.push(drawn(pause.main_frame()));
    lines.join("\n")
}

pub fn guards(pause: &Pause) -> String {
    let drawn = |guard| match guard {
        Guard::Breakpoint {
            number,
            line,
            condition: None,
        } => format!("  {number} : ligne {line}"),
        Guard::Breakpoint {
            number,
            line,
            condition: Some(condition),
        } => {
            format!("  {number} : ligne {line} si {condition}")
        }
        Guard::Watch { number, expression } => {
            format!("  {number} : quand « {expression} » change")
        }
    };
    let lines: Vec<String> = pause.guards().into_iter().map(drawn).collect();
    if lines.is_empty() {
        "Aucun point d'arrêt : « arrêt 12 » en pose un à la ligne 12.".to_owned()
    } else {
        lines.join("\n")
    }
}
