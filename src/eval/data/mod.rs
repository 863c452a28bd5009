//! Values, and the memory that holds them.

mod array;
mod fingerprint;
mod heap;
mod key;
pub mod memory;
mod show;
mod state;
mod value;
mod words;

pub use array::{Array, Shape};
pub use heap::{Heap, Pointer};
pub use key::Key;
pub use show::{Printer, show_real};
pub use state::{Address, Frame, Line, OpenFile, Root, State, Step};
pub use value::Value;
pub use words::{Alias, Element, Letter, Member, Real};
