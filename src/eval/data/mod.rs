//! Values, and the memory that holds them.
//!
//! Arrays, records and texts are copied on write: after `u ← t` they share their elements, until
//! `u[1] ← 0` gives `u` its own. What `nouveau` makes is a node of the heap, which a mark-and-sweep
//! collector frees. `memory.rs` counts the bytes of a run, and `fuel.rs` its steps.

mod address;
mod array;
mod collector;
mod dictionary;
mod fields;
mod fingerprint;
pub mod fuel;
mod heap;
mod key;
pub mod memory;
mod peek;
mod ranks;
mod show;
mod slot;
mod stack;
mod state;
mod text;
mod value;
mod words;

pub use address::{Address, Root, Step};
pub use array::{Array, Shape, offset};
pub use dictionary::Dictionary;
pub use fields::{FieldPosition, Fields};
pub use fingerprint::{Fingerprint, Fingerprinter};
pub use heap::{Heap, HeapNode, Link, Pointer};
pub use key::{Key, Lookup, Packed};
pub use show::{Printer, show_real};
pub use slot::{Alias, Element, Slot};
pub use stack::{Stack, Window, Workspace};
pub use state::{Frame, Line, OpenFile, State};
pub use text::{Chars, Text};
pub use value::Value;
pub use words::{Letter, Member, Real};
