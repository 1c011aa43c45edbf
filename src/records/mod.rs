//! Notations and file formats, to and from one game tree.
