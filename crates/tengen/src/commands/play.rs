//! `tengen play`: a game in the terminal.

use std::io::{self, Stdout, Write};
use std::ops::ControlFlow;

use anyhow::{Result, bail, ensure};
use rand::Rng;
use tengen_game::{Color, Game, Limits, Player, PlayerFactory, Point, Request, Resources};
use tengen_gomoku::{Board, Level};
use tengen_players::Spec;
use tengen_protocols::lines::Lines;

use super::show::status;
use crate::arguments::{ColorName, PlayerArgs, PositionArgs};

const HELP: &str = "Type a move such as h8, or undo, hint, resign or quit.";

#[derive(clap::Args)]
pub struct Args {
    /// Your colour [default: drawn at random]
    #[arg(long, ignore_case = true)]
    color: Option<ColorName>,
    #[command(flatten)]
    player: PlayerArgs,
    #[command(flatten)]
    position: PositionArgs,
}

struct Match {
    board: Board,
    /// The stones that were on the board at the person's first turn, which undo leaves alone.
    given: usize,
    person: Color,
    opponent: Box<dyn Player<Board>>,
    out: Stdout,
}

pub fn run(args: &Args) -> Result<()> {
    let board = args.position.board()?;
    let opponent = args.player.spec.create(&board.settings(), Resources::default())?;
    let person =
        args.color.map_or_else(|| Color::BOTH[tengen_game::random(None).random_range(0..2)], Color::from);
    let given = board.stones().len() + usize::from(board.to_move() != person);
    let mut game = Match { board, given, person, opponent, out: io::stdout() };
    let mark = ['X', 'O'][person];
    writeln!(game.out, "You are {person} ({mark}), under the {} rule. {HELP}", game.board.settings().rule())?;

    let mut input = Lines::new(io::stdin());
    while game.board.outcome().is_none() {
        let flow = if game.board.to_move() == person {
            game.persons_turn(&mut input)?
        } else {
            game.opponents_turn()?
        };
        if flow.is_break() {
            return Ok(());
        }
    }
    Ok(writeln!(game.out, "\n{}\n\n{}", game.board, status(&game.board))?)
}

impl Match {
    fn opponents_turn(&mut self) -> Result<ControlFlow<()>> {
        let Some(point) = self.opponent.choose(&self.board, &Request::new(Limits::default()))?.chosen else {
            return self.resign(!self.person);
        };
        self.board.play(point)?;
        writeln!(self.out, "{} plays {point}.", !self.person)?;
        Ok(ControlFlow::Continue(()))
    }

    /// Prompts until the position changes or the person leaves.
    fn persons_turn(&mut self, input: &mut Lines<io::Stdin>) -> Result<ControlFlow<()>> {
        writeln!(self.out, "\n{}\n", self.board)?;
        loop {
            write!(self.out, "{}> ", self.person)?;
            self.out.flush()?;
            let Some(line) = input.next() else {
                writeln!(self.out)?;
                return Ok(ControlFlow::Break(()));
            };
            let reply = match line.map(|line| line.to_lowercase()).as_deref() {
                Ok("quit" | "exit") => return Ok(ControlFlow::Break(())),
                Ok("resign") => return self.resign(self.person),
                Ok("help" | "?") => Ok(Some(HELP.into())),
                Ok("hint") => self.hint().map(Some),
                Ok("undo") => self.undo().map(|()| None),
                Ok(text) => self.play(text).map(|()| None),
                Err(&bad) => Err(bad.into()),
            };
            match reply {
                Ok(None) => return Ok(ControlFlow::Continue(())),
                Ok(Some(text)) => writeln!(self.out, "{text}")?,
                Err(error) => writeln!(self.out, "{error}.")?,
            }
        }
    }

    fn play(&mut self, text: &str) -> Result<()> {
        let point: Point = text.parse()?;
        if let Some(foul) = self.board.foul(point).filter(|_| !self.board.legal_moves().contains(&point)) {
            bail!("{point} is a foul for Black: {foul}");
        }
        Ok(self.board.play(point)?)
    }

    fn undo(&mut self) -> Result<()> {
        ensure!(self.board.stones().len() >= self.given + 2, "There is no move of yours to take back");
        self.board.undo();
        self.board.undo();
        Ok(())
    }

    fn hint(&self) -> Result<String> {
        let mut engine = Spec::engine(Level::FULL).create(&self.board.settings(), Resources::default())?;
        let decision = engine.choose(&self.board, &Request::new(Limits::default()))?;
        Ok(decision.chosen.map_or("The engine would resign.".into(), |point| format!("Try {point}.")))
    }

    fn resign(&mut self, loser: Color) -> Result<ControlFlow<()>> {
        writeln!(self.out, "{loser} resigns. {} wins.", !loser)?;
        Ok(ControlFlow::Break(()))
    }
}
