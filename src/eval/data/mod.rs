//! Values, and the memory that holds them.

mod array;
mod fingerprint;
mod heap;
pub mod memory;
mod show;
mod state;
mod value;

pub use array::{Array, Shape};
pub use heap::{Heap, Pointer};
pub use show::{Printer, show_real};
pub use state::{Address, Frame, Line, OpenFile, Root, State, Step};
pub use value::{Alias, Element, Key, Letter, Member, Real, Value};
