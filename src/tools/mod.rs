//! Tools that watch a run or read the tree. They know neither each other nor the terminal.
