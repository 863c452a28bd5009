//! Where the REPL keeps what was typed.

use std::fs;
use std::path::PathBuf;

const FILE: &str = "allumette/historique";

/// Under `XDG_STATE_HOME`, else under `LOCALAPPDATA` on Windows, else under the home folder.
pub fn history_file() -> Option<PathBuf> {
    let under = |variable| {
        let folder = PathBuf::from(std::env::var_os(variable)?);
        folder.is_absolute().then(|| folder.join(FILE))
    };
    let at_home = std::env::home_dir().map(|home| home.join(".local/state").join(FILE));
    let on_windows = || {
        let path = under("LOCALAPPDATA").filter(|_| cfg!(windows))?;
        // The first release kept it at home there too. It stays in use if it cannot be copied.
        if let Some(old) = at_home
            .as_ref()
            .filter(|old| old.is_file() && !path.exists())
        {
            fs::create_dir_all(path.parent()?).ok()?;
            fs::copy(old, &path).ok()?;
        }
        Some(path)
    };
    under("XDG_STATE_HOME").or_else(on_windows).or(at_home)
}
