//! When a search must end.

pub(super) struct Deadline<'a> {
    pub(super) is_due: &'a dyn Fn() -> bool,
    pub(super) calls: u32,
    pub(super) was_due: bool,
}

impl Deadline<'_> {
    /// Looks at the clock only now and then.
    pub(super) fn has_passed(&mut self) -> bool {
        self.calls = self.calls.wrapping_add(1);
        self.was_due |= self.calls.is_multiple_of(64) && (self.is_due)();
        self.was_due
    }
}
