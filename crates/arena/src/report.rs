//! A tournament's results as text, JSON and CSV.

use std::collections::HashSet;
use std::fmt;

use serde_json::{Map, Value, json};
use tengen_game::{Color, Outcome};

use crate::plan::Fixture;
use crate::ratings::Rating;
use crate::standings::{self, Standing, Tally};
use crate::{Plan, Played, Trial, Verdict};

/// The most forfeits that the text spells out. JSON and the folder hold them all.
const MAX_FORFEITS_LISTED: usize = 20;

/// The results of a tournament, finished or not. `Display` gives them as text.
pub struct Summary {
    standings: Vec<Standing>,
    /// In a match of two, how far the leader is ahead.
    lead: Option<Rating>,
    games: Vec<Played>,
    trial: Option<Trial>,
    /// Whether every game was played, or the sequential test decided.
    pub complete: bool,
    /// What a reader should know before trusting the results.
    pub warnings: Vec<String>,
}

impl Summary {
    pub(crate) fn new(
        plan: &Plan,
        games: Vec<(Fixture, Played)>,
        trial: Option<Trial>,
        complete: bool,
        mut warnings: Vec<String>,
    ) -> Self {
        let ratings = standings::ratings(plan.entrants.len(), &games);
        let standings = standings::standings(&plan.entrants, &games, &ratings);
        let lead =
            (standings.len() == 2).then(|| ratings.difference(standings[0].entrant, standings[1].entrant));

        let finished = games.iter().filter(|(_, game)| !game.reason.is_forfeit());
        let distinct: HashSet<_> =
            finished.clone().map(|(fixture, game)| (fixture.players, &game.moves)).collect();
        let repeats = finished.count() - distinct.len();
        warnings.extend((repeats > 0).then(|| {
            format!("{repeats} of the {} games repeat an earlier one move for move, so the intervals are too narrow; use more openings", games.len())
        }));
        Self {
            standings,
            lead,
            games: games.into_iter().map(|(_, game)| game).collect(),
            trial,
            complete,
            warnings,
        }
    }

    /// A player's results against each player, in the order of the standings.
    fn cross<'a>(&'a self, standing: &'a Standing) -> impl Iterator<Item = (&'a str, Tally)> {
        self.standings.iter().map(|other| (other.name.as_str(), standing.against[other.entrant]))
    }

    /// Everything, every game included.
    pub fn json(&self) -> Value {
        let standing = |standing: &Standing| {
            let (Standing { total, rating, .. }, met) =
                (standing, self.cross(standing).filter(|(_, tally)| tally.games() > 0));
            let tally =
                |tally: Tally| json!({ "wins": tally.wins, "draws": tally.draws, "losses": tally.losses });
            json!({
                "place": standing.place, "name": standing.name,
                "wins": total.wins, "draws": total.draws, "losses": total.losses, "score": total.score(),
                "elo": rating.elo, "elo_margin": rating.margin,
                "seconds": standing.time.as_secs_f64(), "turns": standing.turns, "forfeits": standing.forfeits,
                "against": met.map(|(name, result)| (name.into(), tally(result))).collect::<Map<_, _>>(),
            })
        };
        let sprt = self.trial.map(|trial| {
            let verdict = trial.verdict().map(|verdict| format!("{verdict:?}"));
            json!({ "verdict": verdict, "llr": trial.llr(), "bounds": trial.bounds(), "pairs": trial.counts })
        });
        let standings: Value = self.standings.iter().map(standing).collect();
        json!({ "standings": standings, "sprt": sprt, "complete": self.complete, "warnings": self.warnings, "games": self.games })
    }

    /// The standings, with the score against each player in the last columns.
    pub fn csv(&self) -> String {
        let header = "place,name,games,wins,draws,losses,score,elo,elo_margin,seconds,turns,forfeits"
            .split(',')
            .map(String::from);
        let mut rows = vec![
            header.chain(self.standings.iter().map(|other| format!("vs {}", other.name))).collect::<Vec<_>>(),
        ];
        for standing in &self.standings {
            let Standing { place, name, total, rating, time, turns, .. } = standing;
            // A spreadsheet would run a name that starts like a formula.
            let name = if name.starts_with(['=', '+', '-', '@']) { format!("'{name}") } else { name.clone() };
            let mut row = vec![place.to_string(), name];
            row.extend([total.games(), total.wins, total.draws, total.losses].map(|count| count.to_string()));
            row.extend([
                format!("{:.4}", total.score()),
                format!("{:.1}", rating.elo),
                format!("{:.1}", rating.margin),
            ]);
            row.extend([format!("{:.3}", time.as_secs_f64()), turns.to_string(), forfeits(standing)]);
            row.extend(self.cross(standing).map(|(_, tally)| {
                if tally.games() > 0 { format!("{:.4}", tally.score()) } else { String::new() }
            }));
            rows.push(row);
        }
        let mut writer = csv::Writer::from_writer(Vec::new());
        rows.iter()
            .for_each(|row| writer.write_record(row).expect("the rows are of one length, and go to memory"));
        String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into()
    }

    fn standings_table(&self) -> Vec<Vec<String>> {
        let header =
            ["", "Player", "Score", "Wins", "Draws", "Losses", "Elo", "95%", "Time", "A move", "Forfeits"];
        let row = |standing: &Standing| {
            let Standing { place, name, total, rating, time, turns, .. } = standing;
            let shared = self.standings.iter().filter(|other| other.place == *place).count() > 1;
            let mut row = vec![
                format!("{place}{}", if shared { "=" } else { "" }),
                name.clone(),
                format!("{:.1}%", 100.0 * total.score()),
            ];
            row.extend([total.wins, total.draws, total.losses].map(|count| count.to_string()));
            row.extend([
                format!("{:+}", rating.elo.round() as i64),
                format!("±{:.0}", rating.margin),
                format!("{:.1} s", time.as_secs_f64()),
            ]);
            row.extend([format!("{} ms", time.as_millis() / (*turns).max(1) as u128), forfeits(standing)]);
            row
        };
        [header.map(String::from).into()].into_iter().chain(self.standings.iter().map(row)).collect()
    }

    fn cross_table(&self) -> Vec<Vec<String>> {
        let numbers = (1..=self.standings.len()).map(|number| format!("({number})"));
        let header = [String::new(), "Wins-draws-losses".into()].into_iter().chain(numbers.clone()).collect();
        let cell = |tally: Tally| {
            if tally.games() > 0 {
                format!("{}-{}-{}", tally.wins, tally.draws, tally.losses)
            } else {
                ".".into()
            }
        };
        let row = |(number, standing): (String, &Standing)| {
            [number, standing.name.clone()]
                .into_iter()
                .chain(self.cross(standing).map(|(_, tally)| cell(tally)))
                .collect()
        };
        [header].into_iter().chain(numbers.zip(&self.standings).map(row)).collect()
    }

    fn write_forfeits(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let forfeited: Vec<_> = self.games.iter().filter(|game| game.reason.is_forfeit()).collect();
        if !forfeited.is_empty() {
            writeln!(f, "\nForfeits")?;
        }
        for game in forfeited.iter().take(MAX_FORFEITS_LISTED) {
            let (loser, winner) = if game.outcome() == Outcome::Win(Color::White) {
                (&game.black, &game.white)
            } else {
                (&game.white, &game.black)
            };
            writeln!(
                f,
                "  {loser} against {winner}, round {}: {}: {}",
                game.round + 1,
                game.reason.name(),
                game.detail
            )?;
        }
        match forfeited.len().saturating_sub(MAX_FORFEITS_LISTED) {
            0 => Ok(()),
            more => writeln!(f, "  and {more} more"),
        }
    }
}

fn forfeits(standing: &Standing) -> String {
    standing
        .forfeits
        .iter()
        .map(|(reason, count)| format!("{count} {}", reason.name()))
        .collect::<Vec<_>>()
        .join(", ")
}

/// Writes rows in columns: the second, which holds the names, to the left and the others to the right.
fn write_table(f: &mut fmt::Formatter<'_>, rows: &[Vec<String>]) -> fmt::Result {
    let widths: Vec<_> = (0..rows[0].len())
        .map(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0))
        .collect();
    rows.iter().try_for_each(|row| {
        let pad = |(column, (cell, &width)): (usize, (&String, &usize))| {
            if column == 1 { format!("{cell:<width$}") } else { format!("{cell:>width$}") }
        };
        writeln!(
            f,
            "{}",
            row.iter().zip(&widths).enumerate().map(pad).collect::<Vec<_>>().join("  ").trim_end()
        )
    })
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_table(f, &self.standings_table())?;
        writeln!(f)?;
        write_table(f, &self.cross_table())?;
        if let Some(Rating { elo, margin }) = self.lead {
            writeln!(
                f,
                "\n{} minus {}: {:+} ± {margin:.0} Elo",
                self.standings[0].name,
                self.standings[1].name,
                elo.round() as i64
            )?;
        }
        if let Some(trial) = self.trial {
            let ([low, high], [lower, upper]) = (trial.sprt.elo, trial.bounds());
            let verdict = match trial.verdict() {
                Some(Verdict::H1) => {
                    format!("H1 accepted: the first player gains {high} Elo rather than {low}")
                }
                Some(Verdict::H0) => {
                    format!("H0 accepted: the first player gains {low} Elo rather than {high}")
                }
                None => "undecided".into(),
            };
            writeln!(
                f,
                "SPRT after {} pairs: {verdict} (LLR {:.2}, bounds {lower:.2} and {upper:.2})",
                trial.pairs(),
                trial.llr()
            )?;
        }
        self.write_forfeits(f)
    }
}
