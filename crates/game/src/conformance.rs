//! One suite that holds any [`Game`] to the trait's contract. Every game's tests call it.

use std::collections::HashMap;

use rand::seq::IndexedRandom;

use crate::{Color, Game, Outcome, random};

/// A game longer than this is taken never to end.
const MAX_MOVES: usize = 10_000;

/// All that the trait shows of a position.
#[derive(Debug, PartialEq)]
struct View<M> {
    to_move: Color,
    moves: Vec<M>,
    outcome: Option<Outcome>,
    hash: u64,
}

fn view<G: Game>(position: &G) -> View<G::Move> {
    View {
        to_move: position.to_move(),
        moves: position.legal_moves(),
        outcome: position.outcome(),
        hash: position.hash(),
    }
}

/// Plays `games` seeded random games, and panics at the first breach of the contract.
pub fn check<G: Game>(settings: &G::Settings, games: u64) {
    let mut by_hash = HashMap::new();
    let mut known_moves = Vec::new();
    for seed in 0..games {
        let mut random = random(Some(seed));
        let mut position = G::start(settings.clone());
        let mut played = Vec::new();
        loop {
            let seen = view(&position);
            check_move_list(&seen, &mut known_moves);
            check_each_move(&position, &seen, &known_moves);
            let earlier = by_hash.entry(seen.hash).or_insert_with(|| view(&position));
            assert_eq!(*earlier, seen, "positions that differ share a hash");

            let Some(&chosen) = seen.moves.choose(&mut random) else { break };
            position.play(chosen).expect("a legal move was refused");
            played.push(chosen);
            assert!(played.len() < MAX_MOVES, "the game does not end");
        }
        check_replay(settings, &played, &position);
    }
}

fn check_move_list<M: Copy + Eq>(seen: &View<M>, known_moves: &mut Vec<M>) {
    assert_eq!(seen.moves.is_empty(), seen.outcome.is_some(), "moves must run out exactly at the end");
    for (index, listed) in seen.moves.iter().enumerate() {
        assert!(!seen.moves[..index].contains(listed), "a move is listed twice");
        if !known_moves.contains(listed) {
            known_moves.push(*listed);
        }
    }
}

/// Tries every move that has ever been legal, so that refusals are tested without knowing the game.
fn check_each_move<G: Game>(position: &G, seen: &View<G::Move>, known_moves: &[G::Move]) {
    for &tried in known_moves {
        let mut next = position.clone();
        match (seen.moves.contains(&tried), next.play(tried)) {
            (true, Ok(())) => assert_ne!(next.hash(), seen.hash, "{tried:?} left the hash as it was"),
            (true, Err(error)) => panic!("the legal move {tried:?} was refused: {error}"),
            (false, Ok(())) => {
                assert_eq!(seen.outcome, None, "{tried:?} was accepted after the end");
                assert_eq!(next.outcome(), Some(Outcome::Win(!seen.to_move)), "{tried:?} is not legal");
            }
            (false, Err(_)) => assert_eq!(view(&next), *seen, "refusing {tried:?} changed the position"),
        }
    }
    assert_eq!(view(position), *seen, "playing on a clone changed the original");
}

fn check_replay<G: Game>(settings: &G::Settings, played: &[G::Move], end: &G) {
    let mut position = G::start(settings.clone());
    for &again in played {
        position.play(again).expect("a move was refused on replay");
    }
    assert_eq!(view(&position), view(end), "the same moves led to another position");
}
