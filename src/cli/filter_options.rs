//! The options that choose among games.

use std::path::PathBuf;

use super::record_options::InputOptions;
use crate::analysis::convert::{Dates, Filter};
use crate::records::named_result;
use crate::rules::Outcome;
use crate::runs::Inputs;
use crate::tablebase::Material;

#[derive(clap::Args)]
#[command(next_help_heading = "Search")]
pub(super) struct FilterOptions {
    /// Games of this player, with either colour. Give it twice for the games between two
    #[arg(long, value_name = "NAME", value_parser = name)]
    player: Vec<String>,
    /// Games in which this player has Red
    #[arg(long, value_name = "NAME", value_parser = name)]
    red: Option<String>,
    /// Games in which this player has Black
    #[arg(long, value_name = "NAME", value_parser = name)]
    black: Option<String>,
    /// Games whose event or title has this in it
    #[arg(long, value_name = "TEXT", value_parser = name)]
    event: Option<String>,
    /// 2005, 2005-01-18, 1990..1999-06 or 2005..
    #[arg(long, value_name = "DATES")]
    date: Option<Dates>,
    /// 1-0, 0-1, draw or unknown. Any of several will do
    #[arg(long, value_parser = result, value_delimiter = ',')]
    result: Vec<Stated>,
    /// Games that come to this material, such as KRvKNAA, for either colour
    #[arg(long)]
    material: Option<Material>,
    /// Games that reach this position or its mirror image, or any of those in a file
    #[arg(long)]
    position: Option<PathBuf>,
}

#[derive(Clone)]
struct Stated(Option<Outcome>);

fn result(text: &str) -> Result<Stated, &'static str> {
    named_result(text).map(Stated).ok_or("expected 1-0, 0-1, draw or unknown")
}

fn name(text: &str) -> Result<String, &'static str> {
    if text.contains(char::is_alphanumeric) {
        Ok(text.to_owned())
    } else {
        Err("it has no letter or digit to look for")
    }
}

impl FilterOptions {
    pub(super) fn positions(&self, input: InputOptions) -> Inputs {
        input.inputs(self.position.as_slice())
    }

    pub(super) fn filter(self, positions: &Inputs) -> anyhow::Result<Filter> {
        let mut filter = Filter::default();
        self.player.iter().for_each(|name| filter.add_text(name, &["Red", "Black"]));
        self.red.iter().for_each(|name| filter.add_text(name, &["Red"]));
        self.black.iter().for_each(|name| filter.add_text(name, &["Black"]));
        self.event.iter().for_each(|text| filter.add_text(text, &["Event", "Title"]));
        (filter.dates, filter.material) = (self.date, self.material);
        filter.results = self.result.iter().map(|stated| stated.0).collect();
        let positions: Result<Vec<_>, _> =
            positions.entries().map(|entry| entry.map(|it| it.game().position().clone())).collect();
        let positions = anyhow::Context::context(positions, "--position")?;
        anyhow::ensure!(self.position.is_none() || !positions.is_empty(), "--position: no position was found");
        filter.set_positions(&positions);
        Ok(filter)
    }
}
