//! `tengen play`: a game in the terminal.

use std::io::{self, Stdout, Write};
use std::ops::ControlFlow;

use anyhow::{Result, bail, ensure};
use rand::Rng;
use tengen_game::{Color, Limits, Player, PlayerFactory, Request};
use tengen_gomoku::Level;
use tengen_players::Spec;
use tengen_protocols::lines::Lines;
use tengen_records::Tabletop;

use crate::arguments::{ColorName, PlayerArgs, Position, PositionArgs};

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

struct Match<B> {
    board: B,
    help: &'static str,
    /// The moves that had been played at the person's first turn, which undo leaves alone.
    given: usize,
    person: Color,
    opponent: Box<dyn Player<B>>,
    out: Stdout,
}

pub fn run(args: &Args) -> Result<()> {
    match args.position.position()? {
        Position::Gomoku(board, _) => {
            let terms = format!("under the {} rule", board.settings().rule());
            play(args, board, &terms, "Type a move such as h8, or undo, hint, resign or quit.")
        }
        Position::Go(board, _) => {
            let terms = format!("with a komi of {}", board.settings().komi());
            play(args, board, &terms, "Type a move such as E5, or pass, undo, hint, resign or quit.")
        }
    }
}

fn play<B: Tabletop>(args: &Args, board: B, terms: &str, help: &'static str) -> Result<()>
where
    Spec: PlayerFactory<B>,
{
    let opponent = args.player.spec.player::<B>(board.settings())?;
    let person =
        args.color.map_or_else(|| Color::BOTH[tengen_game::random(None).random_range(0..2)], Color::from);
    let given = board.played().len() + usize::from(board.to_move() != person);
    let mut game = Match { board, help, given, person, opponent, out: io::stdout() };
    let mark = ['X', 'O'][person];
    writeln!(game.out, "You are {person} ({mark}), {terms}. {help}")?;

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
    Ok(writeln!(game.out, "\n{}\n\n{}", game.board, game.board.status())?)
}

impl<B: Tabletop> Match<B>
where
    Spec: PlayerFactory<B>,
{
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
                Ok("help" | "?") => Ok(Some(self.help.into())),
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
        let [point] = B::parse(text)?[..] else { bail!("Type one move at a time") };
        if let Some(objection) = self.board.objection(point) {
            bail!(objection);
        }
        Ok(self.board.play(point)?)
    }

    fn undo(&mut self) -> Result<()> {
        ensure!(self.board.played().len() >= self.given + 2, "There is no move of yours to take back");
        self.board.take_back();
        self.board.take_back();
        Ok(())
    }

    fn hint(&self) -> Result<String> {
        let mut engine = Spec::engine(Level::FULL).player::<B>(self.board.settings())?;
        let decision = engine.choose(&self.board, &Request::new(Limits::default()))?;
        Ok(decision.chosen.map_or("The engine would resign.".into(), |point| format!("Try {point}.")))
    }

    fn resign(&mut self, loser: Color) -> Result<ControlFlow<()>> {
        writeln!(self.out, "{loser} resigns. {} wins.", !loser)?;
        Ok(ControlFlow::Break(()))
    }
}
