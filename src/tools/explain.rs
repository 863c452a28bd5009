//! `algo check --explain`: what was decided for a whole file, and why.

use serde::Serialize;

use super::check::Place;
use crate::diagnostic::{counted, excerpt};
use crate::load::Compiled;
use crate::resolve::ir::{self, FirstIndex};
use crate::source::{Sources, Span};
use crate::syntax::notation::{Evidence, Notation};
use crate::syntax::words::Layer;
use crate::syntax::words::arrows::Direction;

#[derive(Serialize)]
pub struct Explanation {
    pub file: String,
    pub decisions: Vec<Decision>,
}

/// In French.
#[derive(Serialize)]
pub struct Decision {
    pub subject: &'static str,
    pub choice: String,
    pub reason: String,
    pub place: Option<Place>,
}

/// For the main file, then for each that it imports.
pub fn explain(compiled: &Compiled) -> Vec<Explanation> {
    let (program, sources) = (&compiled.program, &compiled.sources);
    let imports = program
        .imports
        .iter()
        .filter(|import| sources.file(import.text).path.is_some());
    let files = [(sources.main().span(0, 0), &compiled.parsed.notation)]
        .into_iter()
        .chain(imports.map(|import| (import.text, &import.notation)));
    files
        .map(|(span, notation)| {
            let explainer = Explainer { sources, notation };
            let first_index = (!compiled.parsed.unreliable)
                .then(|| explainer.first_index(program.first_index_at(span)));
            let decisions = [
                Some(explainer.base()),
                explainer.course(),
                first_index,
                Some(explainer.blocks()),
                explainer.spaces(),
                explainer.line_ends(),
                explainer.arrows(),
            ];
            Explanation {
                file: sources.file(span).name.clone(),
                decisions: decisions.into_iter().flatten().collect(),
            }
        })
        .collect()
}

struct Explainer<'a> {
    sources: &'a Sources,
    notation: &'a Notation,
}

impl Explainer<'_> {
    /// `§` in the reason stands for the text at `span`.
    fn decision(
        &self,
        subject: &'static str,
        choice: impl ToString,
        reason: &str,
        span: Option<Span>,
    ) -> Decision {
        let quoted = span
            .map(|span| format!("« {} »", excerpt(self.sources.slice(span))))
            .unwrap_or_default();
        Decision {
            subject,
            choice: choice.to_string(),
            reason: reason.replace('§', &quoted),
            place: span.map(|span| Place::of(span, self.sources)),
        }
    }

    fn base(&self) -> Decision {
        let reason = match self.notation.evidence {
            Evidence::Lacking => "rien n'en indique une autre",
            Evidence::Sign(_) => "§ en est le signe",
            Evidence::Doubtful(_) => "§ le laisse penser, sans certitude",
            Evidence::Stated(_) => "c'est écrit",
            Evidence::SavedFile => "AlgoBox a enregistré ce fichier",
        };
        self.decision(
            "notation",
            self.notation.base.name(),
            reason,
            self.notation.evidence.span(),
        )
    }

    fn course(&self) -> Option<Decision> {
        let course = self.notation.course.as_ref()?;
        let count = |layer| {
            course
                .wordings
                .rows
                .iter()
                .filter(|row| row.layer == layer)
                .count()
        };
        let mut gives = vec![
            counted(count(Layer::CourseWord), "mot"),
            counted(count(Layer::CoursePhrase), "phrase"),
        ];
        gives.extend(
            (course.spaces_items == Some(true)).then(|| "des espaces dans « écrire »".to_owned()),
        );
        gives.extend(
            course
                .needs_declarations
                .then(|| "des déclarations obligatoires".to_owned()),
        );
        Some(self.decision(
            "fichier de notation",
            &self.sources.file(course.place).name,
            &format!("il donne {}", gives.join(", ")),
            None,
        ))
    }

    fn first_index(&self, FirstIndex { value, evidence }: FirstIndex) -> Decision {
        let (reason, span) = match evidence {
            ir::IndexEvidence::Lacking => ("rien ne l'indique", None),
            ir::IndexEvidence::Shown(span) | ir::IndexEvidence::Stated(span)
                if self.notation.evidence.span() == Some(span) =>
            {
                ("sa notation le veut", None)
            }
            ir::IndexEvidence::Borrowed(span) => ("un fichier importé compte ainsi", Some(span)),
            ir::IndexEvidence::Shown(span) => ("§ le montre", Some(span)),
            ir::IndexEvidence::Stated(span) => ("c'est écrit", Some(span)),
        };
        self.decision(
            "premier indice des textes et des listes",
            value,
            reason,
            span,
        )
    }

    fn blocks(&self) -> Decision {
        match self.notation.indentation {
            Some(span) => self.decision(
                "blocs",
                "lus d'après la mise en page",
                "aucun mot ne ferme §",
                Some(span),
            ),
            None => self.decision(
                "blocs",
                "lus d'après les mots qui les ferment",
                "l'indentation ne compte pas",
                None,
            ),
        }
    }

    fn spaces(&self) -> Option<Decision> {
        let glued = self.notation.glued_text?;
        Some(self.decision(
            "espaces dans « écrire »",
            "mises entre un mot et une valeur",
            "aucun texte n'en prévoit, et § serait collé",
            Some(glued),
        ))
    }

    fn line_ends(&self) -> Option<Decision> {
        let subject = "retour à la ligne après « afficher »";
        match self.notation.line_ender {
            _ if self.notation.saved.is_some() => Some(self.decision(
                subject,
                "selon la ligne",
                "le fichier le note pour chacune",
                None,
            )),
            ender => Some(self.decision(subject, "non", "c'est le rôle de §", Some(ender?))),
        }
    }

    fn arrows(&self) -> Option<Decision> {
        let (direction, span) = self.notation.arrows?;
        let choice = match direction {
            Direction::Left => "donne sa valeur à ce qui est à sa gauche",
            Direction::Right => "donne sa valeur à ce qui est à sa droite",
        };
        Some(self.decision(
            "flèche",
            choice,
            "§ n'a de variable possible que de ce côté",
            Some(span),
        ))
    }
}
