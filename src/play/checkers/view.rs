//! What the page is told of a game: a `Table` of `web/src/checkers/types.d.ts`.

use serde_json::{Map, Value, json};

use super::state::{CheckersState, holes};
use crate::checkers::{Ending, Game, Hole, Move};
use crate::play::seat::Seats;

impl CheckersState {
    pub(super) fn describe(&self, seats: Seats, at: Option<usize>) -> Value {
        let (whole, ply) = (self.whole_record().game, self.record.game.turns().len());
        let players = self.colors().map(|color| {
            let occupant = &self.record.occupants[color as usize];
            json!({ "color": color.name(), "kind": occupant.player.to_string(), "name": occupant.name() })
        });
        let line = whole.turns().iter().map(|&(color, mv)| json!([self.seat(color), mv.to_string()]));
        let is_seated = !seats.is_empty();
        json!({
            "players": players.collect::<Value>(),
            "start": whole.start().to_string(),
            "ply": ply,
            "line": line.collect::<Value>(),
            "position": self.describe_position(seats, &whole, at.unwrap_or(ply).min(whole.turns().len())),
            "isOver": self.is_over(),
            "isPaused": self.is_paused,
            "isThinking": self.thinker().is_some(),
            "mostIdleRounds": Game::MOST_IDLE_ROUNDS,
            "may": {
                "undo": is_seated && self.undo_target(seats).is_some(),
                "redo": is_seated && self.redo_target(seats).is_some(),
                "restart": is_seated,
                "pause": is_seated && self.is_left_to_computers(),
                "hint": !self.is_contest(),
            },
        })
    }

    fn describe_position(&self, seats: Seats, whole: &Game, ply: usize) -> Value {
        let game = whole.until(ply);
        let position = game.position();
        let marbles = Hole::all().filter_map(|hole| Some((hole.to_string(), json!(position.get(hole)?.name()))));
        let last_moved = game.turns().iter().rposition(|&(_, mv)| mv != Move::Pass);
        let last_route = last_moved.map(|turn| whole.until(turn).position().route(game.turns()[turn].1));
        let may_move = ply == self.record.game.turns().len() && !self.is_over() && self.plays(seats, position.turn());
        let routes = position.legal_moves().into_iter().filter(|_| may_move).map(|mv| holes(&position.route(mv)));
        let ranking = game.ranking().into_iter().map(|(place, color)| {
            let distance = position.is_playing(color).then(|| position.distance_left(color));
            json!({ "seat": self.seat(color), "place": place, "distance": distance })
        });
        json!({
            "ply": ply,
            "text": position.to_string(),
            "marbles": marbles.collect::<Map<_, _>>(),
            "turn": self.seat(position.turn()),
            "lastRoute": holes(&last_route.unwrap_or_else(|| Move::Pass.into())),
            "routes": routes.collect::<Value>(),
            "ranking": ranking.collect::<Value>(),
            "idleRounds": game.idle_rounds(),
            "ending": game.ending().map(|ending| match ending {
                Ending::Finished => "finished",
                Ending::Stalled => "stalled",
                Ending::TooLong => "tooLong",
            }),
        })
    }
}
