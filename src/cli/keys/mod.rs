//! `touche()`: the next key that was pressed, without waiting for one.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

pub use system::{pressed, release};

const ENTER: &str = "entrée";
const ESCAPE: &str = "échap";
const UP: &str = "haut";
const DOWN: &str = "bas";
const LEFT: &str = "gauche";
const RIGHT: &str = "droite";
