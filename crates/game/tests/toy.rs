//! Runs the conformance suite on a game with passes, repeated turns and no board.

use tengen_game::{Color, Game, Outcome, conformance};

/// Players take one or two coins from a heap, or pass. Taking one earns another turn if an odd number
/// are left. An empty heap or two passes in a row end the game, and the richer player wins.
#[derive(Clone)]
struct Coins<const HASHES_PASSES: bool> {
    heap: u8,
    purses: [u8; 2],
    passes: u8,
    to_move: Color,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Action {
    Take(u8),
    Pass,
}

#[derive(Debug, thiserror::Error)]
#[error("not allowed")]
struct NotAllowed;

impl<const HASHES_PASSES: bool> Game for Coins<HASHES_PASSES> {
    type Move = Action;
    type Settings = u8;
    type Illegal = NotAllowed;

    fn start(heap: u8) -> Self {
        Self { heap, purses: [0; 2], passes: 0, to_move: Color::Black }
    }

    fn to_move(&self) -> Color {
        self.to_move
    }

    fn legal_moves(&self) -> Vec<Action> {
        match self.outcome() {
            Some(_) => Vec::new(),
            None => (1..=self.heap.min(2)).map(Action::Take).chain([Action::Pass]).collect(),
        }
    }

    fn play(&mut self, action: Action) -> Result<(), NotAllowed> {
        if !self.legal_moves().contains(&action) {
            return Err(NotAllowed);
        }
        match action {
            Action::Pass => self.passes += 1,
            Action::Take(coins) => {
                self.heap -= coins;
                self.purses[self.to_move] += coins;
                self.passes = 0;
            }
        }
        if action != Action::Take(1) || self.heap.is_multiple_of(2) {
            self.to_move = !self.to_move;
        }
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        let richer = Color::BOTH.into_iter().find(|&side| self.purses[side] > self.purses[!side]);
        (self.heap == 0 || self.passes == 2).then(|| richer.map_or(Outcome::Draw, Outcome::Win))
    }

    fn hash(&self) -> u64 {
        let passes = if HASHES_PASSES { self.passes } else { 0 };
        u32::from_le_bytes([self.heap, self.purses[0], passes, self.to_move as u8]).into()
    }
}

#[test]
fn a_game_with_passes_conforms() {
    conformance::check::<Coins<true>>(&9, 200);
}

#[test]
#[should_panic(expected = "positions that differ share a hash")]
fn the_suite_catches_a_hash_that_forgets_passes() {
    conformance::check::<Coins<false>>(&9, 200);
}
