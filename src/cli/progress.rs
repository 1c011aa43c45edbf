//! Progress bars, which show on standard error and only on a terminal.

use indicatif::{ProgressBar, ProgressStyle};

/// A bar that counts `unit`s up to `total`, or a plain counter if the total is unknown.
pub(super) fn bar(total: Option<u64>, unit: &str) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => {
            (ProgressBar::new(total), format!("{{bar:30}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left {{msg}}"))
        }
        None => (ProgressBar::no_length(), format!("{{human_pos}} {unit} in {{elapsed}} {{msg}}")),
    };
    bar.with_style(ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar()))
}
