//! A command for the user to paste, in which each word stays one word and runs nothing.

#[derive(Clone, Copy, PartialEq)]
pub enum Shell {
    Posix,
    /// PowerShell and `cmd` at once.
    Windows,
}

/// One of the two would expand these, or end the word, between double quotes.
const SPECIAL_ON_WINDOWS: [char; 8] = ['$', '`', '%', '!', '"', '“', '”', '„'];

impl Shell {
    pub const USUAL: Shell = if cfg!(windows) {
        Shell::Windows
    } else {
        Shell::Posix
    };

    /// `words` are all of it, with the name of the program.
    pub fn command(self, words: &[String]) -> String {
        let needs_powershell =
            |word: &String| word.contains(SPECIAL_ON_WINDOWS) || word.ends_with('\\');
        let is_powershell = self == Shell::Windows && words.iter().any(needs_powershell);
        let quoted = |word: &String| match self {
            _ if self.is_plain(word) => word.clone(),
            Shell::Posix => format!("'{}'", word.replace('\'', r"'\''")),
            Shell::Windows if is_powershell => for_powershell(word),
            Shell::Windows => format!("\"{word}\""),
        };
        let line = words.iter().map(quoted).collect::<Vec<_>>().join(" ");
        // `cmd` refuses a line that starts so, rather than misread it.
        if is_powershell {
            format!("& {line}")
        } else {
            line
        }
    }

    fn is_plain(self, word: &str) -> bool {
        let signs = match self {
            // zsh expands `=ls`.
            Shell::Posix if word.starts_with('=') => "",
            Shell::Posix => "-_./+,=",
            // PowerShell cuts `-a.b` in two.
            Shell::Windows if word.starts_with('-') => "-",
            Shell::Windows => r"-_./+=\:",
        };
        !word.is_empty()
            && word
                .chars()
                .all(|c| c.is_alphanumeric() || signs.contains(c))
    }
}

/// It takes curly quotes for straight ones.
fn for_powershell(word: &str) -> String {
    let is_quote = |c: char| "'‘’‚‛".contains(c);
    let doubled = word
        .chars()
        .flat_map(|c| std::iter::repeat_n(c, 1 + usize::from(is_quote(c))));
    format!("'{}'", doubled.collect::<String>())
}
