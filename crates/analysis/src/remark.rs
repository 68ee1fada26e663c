//! What is said of each move.

use std::fmt::{self, Display};

use tengen_game::Color;

/// A smaller loss of points is within the noise of a short search, and is not spoken of.
pub(crate) const NOTABLE_POINTS: f32 = 2.0;

/// How bad a move is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// It gives up 10% of winning chance or more.
    Inaccuracy,
    /// 20% or more.
    Mistake,
    /// 30% or more.
    Blunder,
}

impl Severity {
    /// Every slip, the mildest first.
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// The slip that giving up this much of a chance is, if any.
    pub fn of(loss: f32) -> Option<Self> {
        Self::ALL.into_iter().rfind(|slip| loss >= slip.least_loss())
    }

    /// The least chance that such a slip gives up.
    pub(crate) const fn least_loss(self) -> f32 {
        [0.1, 0.2, 0.3][self as usize]
    }

    /// The lower-case name, as JSON spells it.
    pub const fn name(self) -> &'static str {
        ["inaccuracy", "mistake", "blunder"][self as usize]
    }
}

/// The verdict on one move.
#[derive(Clone, Debug, PartialEq)]
pub struct Remark<M> {
    /// Who made it.
    pub color: Color,
    /// The move.
    pub played: M,
    /// The reviewer's move.
    pub best: M,
    /// Black's chance to win after it. A draw counts as half.
    pub chance: f32,
    /// How much more of a chance its player would have had with the best.
    pub loss: f32,
    /// In a game that is counted, how many points Black is expected to finish ahead after it.
    pub lead: Option<f32>,
    /// How many more points its player could have expected with the best. It is 0 where `lead` is unknown.
    pub points_lost: f32,
    /// A win that was there and has been let go, as the main line of its checked proof. Otherwise empty.
    pub missed_win: Vec<M>,
    /// Whether it belongs to a prescribed opening, and so is not held against its player.
    pub is_prescribed: bool,
}

impl<M: Copy> Remark<M> {
    /// A remark that gives Black's chance, and finds no fault.
    pub fn plain(color: Color, played: M, chance: f32) -> Self {
        Self {
            color,
            played,
            best: played,
            chance,
            loss: 0.0,
            lead: None,
            points_lost: 0.0,
            missed_win: Vec::new(),
            is_prescribed: false,
        }
    }

    /// What should have been played in its place: the missed win, or after a slip the best move. Otherwise empty.
    pub fn better_line(&self) -> &[M] {
        match self.slip() {
            Some(_) if self.missed_win.is_empty() => std::slice::from_ref(&self.best),
            _ => &self.missed_win,
        }
    }
}

impl<M> Remark<M> {
    /// How bad the move is, if it is bad.
    pub fn slip(&self) -> Option<Severity> {
        Severity::of(self.loss)
    }
}

/// The chance, and any criticism.
impl<M: Display> Display for Remark<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Black {:.0}%.", 100.0 * self.chance)?;
        if let Some(lead) = self.lead {
            let leader = if lead < 0.0 { Color::White } else { Color::Black };
            write!(f, " {leader} is {:.1} points ahead.", lead.abs())?;
        }
        if self.is_prescribed {
            write!(f, " The opening was prescribed.")?;
        }
        if let Some(slip) = self.slip() {
            let article = if slip == Severity::Inaccuracy { "An" } else { "A" };
            write!(f, " {article} {}: {} was {:.0}% better.", slip.name(), self.best, 100.0 * self.loss)?;
        }
        if self.points_lost >= NOTABLE_POINTS {
            write!(f, " It loses {:.1} points against {}.", self.points_lost, self.best)?;
        }
        if !self.missed_win.is_empty() {
            write!(f, " {} had a forced win:", self.color)?;
            self.missed_win.iter().try_for_each(|next| write!(f, " {next}"))?;
        }
        Ok(())
    }
}
