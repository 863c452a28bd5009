//! Values, and the memory that holds them.

mod address;
mod array;
mod fingerprint;
mod heap;
mod key;
pub mod memory;
mod show;
mod state;
mod value;
mod words;
pub mod work;

pub use address::{Address, Root, Step};
pub use array::{Array, Shape, offset};
pub use fingerprint::{Fingerprint, Fingerprinter};
pub use heap::{Heap, Pointer};
pub use key::Key;
pub use show::{Printer, show_real};
pub use state::{Frame, Line, OpenFile, State};
pub use value::{Dictionary, Value};
pub use words::{Alias, Element, Letter, Member, Real};
