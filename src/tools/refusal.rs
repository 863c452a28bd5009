//! Why a tool cannot start, where there is no source line to show.

#[derive(Debug)]
pub struct Refusal {
    pub message: String,
    pub hint: Option<String>,
}

impl Refusal {
    pub fn new(message: impl Into<String>) -> Refusal {
        Refusal {
            message: message.into(),
            hint: None,
        }
    }

    pub fn on_one_line(&self) -> String {
        match &self.hint {
            Some(hint) => format!("{} ; {hint}", self.message),
            None => self.message.clone(),
        }
    }

    pub fn hint(self, hint: impl Into<String>) -> Refusal {
        Refusal {
            hint: Some(hint.into()),
            ..self
        }
    }
}
