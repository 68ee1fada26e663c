//! What each game's referee decides for itself: when a game is over, who has won, and what an illegal move is called.

use tengen_game::{Color, Outcome};
use tengen_go::Count;
use tengen_gomoku::Ending;
use tengen_records::Tabletop;

use crate::Reason;

/// A game of Go is counted as it stands after this many moves for each point.
const MOVES_PER_POINT: usize = 4;

pub(crate) trait Refereed: Tabletop {
    /// What stands between two moves in a stored game.
    const SEPARATOR: &str;

    fn is_over(&self) -> bool;

    /// The result of a game that is over, its reason and its details.
    fn verdict(&self) -> (Outcome, Reason, String);

    fn offence(illegal: &Self::Illegal) -> Reason;
}

impl Refereed for tengen_gomoku::Board {
    const SEPARATOR: &str = "";

    fn is_over(&self) -> bool {
        self.ending().is_some()
    }

    fn verdict(&self) -> (Outcome, Reason, String) {
        match (self.ending(), self.moves().next_back()) {
            (Some(Ending::Foul(foul)), Some(last)) => {
                (Outcome::Win(Color::White), Reason::Foul, format!("{last} is a foul: {foul}"))
            }
            (Some(&Ending::Row(winner, _)), _) => (Outcome::Win(winner), Reason::Row, String::new()),
            _ => (Outcome::Draw, Reason::Full, String::new()),
        }
    }

    fn offence(illegal: &Self::Illegal) -> Reason {
        if matches!(illegal, tengen_gomoku::Illegal::Occupied(_)) {
            Reason::Occupied
        } else {
            Reason::OffBoard
        }
    }
}

impl Refereed for tengen_go::Board {
    const SEPARATOR: &str = " ";

    fn is_over(&self) -> bool {
        self.passes() == 2 || self.turns().len() >= MOVES_PER_POINT * self.settings().area()
    }

    fn verdict(&self) -> (Outcome, Reason, String) {
        let count = Count::new(self);
        (count.outcome(), if self.passes() == 2 { Reason::Count } else { Reason::MoveCap }, count.to_string())
    }

    fn offence(illegal: &Self::Illegal) -> Reason {
        use tengen_go::Illegal;
        match illegal {
            Illegal::Occupied(_) => Reason::Occupied,
            Illegal::Ko(_) | Illegal::Superko(_) => Reason::Ko,
            Illegal::Suicide(_) => Reason::Suicide,
            _ => Reason::OffBoard,
        }
    }
}
