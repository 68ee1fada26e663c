//! Lab 5's grade: both colours from the empty board, against the baseline and against a stronger copy of it.

use std::fmt;

use serde_json::{Value, json};
use tengen_game::Color;
use tengen_gomoku::Settings;
use tengen_gomoku::windows::WindowWeights;
use tengen_players::Spec;
use tengen_records::Variant;

use crate::field::Role;
use crate::places::Place;
use crate::tables::{self, inert, short};
use crate::{Absentee, ArenaError, Field, Options, Plan, Played, Reason, Summary};

const EXAMINERS: [&str; 2] = ["baseline", "stronger"];

/// The grade for these points, out of two, from the baseline and from the stronger copy.
fn grade([baseline, stronger]: [f64; 2]) -> Option<u8> {
    (baseline == 2.0).then_some(80 + (10.0 * stronger) as u8)
}

impl Options {
    /// The four games of each of `candidates`, on Lab 5's terms where these options leave them open.
    pub fn exam(&self, candidates: &Field) -> Result<Plan, ArenaError> {
        let mut field = Field { entrants: Vec::new(), absent: candidates.absent.clone() };
        for (name, weights) in
            EXAMINERS.into_iter().zip([WindowWeights::baseline(5), WindowWeights::stronger()])
        {
            field.enter_as(Spec::three_plies(name, weights), Role::Examiner);
        }
        for entrant in &candidates.entrants {
            field.enter_as(entrant.spec.clone(), entrant.role);
        }
        Ok(Plan { hosts: Some(EXAMINERS.len()), ..Self { lab5: true, ..self.clone() }.plan_for(field)? })
    }
}

impl Plan {
    /// An exam's players without its examiners, under the names that they have in it.
    pub fn candidates(&self) -> Field {
        let mut field = self.field.clone();
        field.entrants.retain(|entrant| entrant.role != Role::Examiner);
        field
    }
}

/// One candidate's games, and what they earn.
struct Paper {
    name: String,
    /// Each with the candidate's colour: first those against the baseline.
    games: Vec<(Color, Played)>,
    /// By examiner.
    points: [f64; 2],
    /// The most time that it used in one game, and in how many it ran over its clock.
    seconds: f64,
    overruns: usize,
    place: Place,
    /// Its forfeits, in the tournament too if there was one.
    reasons: String,
}

/// The results of an [`exam`](Options::exam) that was played to its end. `Display` gives them as text.
pub struct Grades {
    settings: Settings,
    papers: Vec<Paper>,
    absent: Vec<Absentee>,
}

impl Paper {
    fn new(name: &str, exam: &Summary, tournament: Option<&Summary>) -> Self {
        let mut games: Vec<_> = exam.games_of(name).map(|(color, game)| (color, game.clone())).collect();
        games.sort_by_key(|(color, game)| (game.name(!*color) != EXAMINERS[0], *color as u8));
        let points = EXAMINERS.map(|examiner| {
            let against = games.iter().filter(|(color, game)| game.name(!*color) == examiner);
            against.fold(0.0, |points, (color, game)| points + game.points(*color))
        });
        let seconds = games.iter().map(|(color, game)| game.seconds(*color));
        let standing = exam.standing(name);
        let reasons = [Some(exam), tournament].into_iter().flatten().map(|summary| summary.reasons(name));
        Self {
            name: name.into(),
            seconds: seconds.fold(0.0, f64::max),
            overruns: standing.map_or(0, |standing| standing.overruns),
            reasons: reasons.filter(|reasons| !reasons.is_empty()).collect::<Vec<_>>().join("\n"),
            place: Place::default(),
            games,
            points,
        }
    }

    fn grade(&self) -> Option<u8> {
        grade(self.points)
    }
}

impl Grades {
    /// Marks an exam. Places go by the `tournament` if there was one, and otherwise by the exam's points.
    pub fn new(exam: &Summary, tournament: Option<&Summary>) -> Self {
        let names = exam.names().filter(|name| !EXAMINERS.contains(name));
        let mut papers: Vec<_> = names.map(|name| Paper::new(name, exam, tournament)).collect();
        let merit = |paper: &Paper| match tournament {
            Some(tournament) => {
                [tournament.standing(&paper.name).map_or(-1.0, |standing| standing.total.score()), 0.0]
            }
            None => paper.points,
        };
        let merits: Vec<_> = papers.iter().map(merit).collect();
        papers.iter_mut().zip(&merits).for_each(|(paper, merit)| paper.place = Place::among(merit, &merits));
        papers.sort_by(|a, b| (a.place.number, &a.name).cmp(&(b.place.number, &b.name)));
        let Variant::Gomoku(settings) = exam.settings else {
            unreachable!("Lab 5 has a rule, so it is Gomoku")
        };
        Self { settings, papers, absent: exam.absent.clone() }
    }

    /// The grade of the only candidate, if there is just one and it has earned one.
    pub fn sole_grade(&self) -> Option<u8> {
        if self.papers.len() + self.absent.len() == 1 { self.papers.first()?.grade() } else { None }
    }

    /// Whether any candidate forfeited as one that expects a larger board would.
    pub fn hints_at_a_larger_board(&self) -> bool {
        let mut games = self.papers.iter().flat_map(|paper| &paper.games);
        games.any(|(_, game)| game.reason == Reason::OffBoard || game.detail.contains("IndexError"))
    }

    /// Everything, every game included.
    pub fn json(&self) -> Value {
        let paper = |paper: &Paper| {
            json!({
                "name": paper.name, "grade": paper.grade(), "place": paper.place.number, "prize": paper.place.prize,
                "baseline": paper.points[0], "stronger": paper.points[1], "seconds": paper.seconds,
                "overruns": paper.overruns, "reasons": paper.reasons,
                "games": paper.games.iter().map(|game| &game.1).collect::<Vec<_>>(),
            })
        };
        json!({ "grade": self.sole_grade(), "results": self.papers.iter().map(paper).collect::<Value>(), "skipped": self.absent })
    }

    /// A row for each submission, those that were skipped included.
    pub fn csv(&self) -> String {
        let header = "place,name,grade,prize,baseline,stronger,seconds,overruns,reasons,error";
        let row = |paper: &Paper| {
            let grade = paper.grade().map_or_else(String::new, |grade| grade.to_string());
            let mut row = vec![paper.place.number.to_string(), inert(&paper.name), grade];
            row.extend([paper.place.prize, paper.points[0], paper.points[1], paper.seconds].map(short));
            row.extend([paper.overruns.to_string(), paper.reasons.clone(), String::new()]);
            row
        };
        tables::csv(header.split(',').map(String::from).collect(), self.papers.iter().map(row), &self.absent)
    }

    /// Every game in Lab 5's lines.
    pub fn transcripts(&self) -> String {
        self.papers
            .iter()
            .flat_map(|paper| &paper.games)
            .map(|(_, game)| game.transcript(self.settings))
            .collect()
    }

    fn write_games(paper: &Paper, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let header = ["As", "Against", "Result", "Moves", "Time"].map(String::from).into();
        let row = |&(color, ref game): &(Color, Played)| {
            let result = ["loss", "draw", "win"][(2.0 * game.points(color)) as usize];
            let moves = game.times(color).count().to_string();
            vec![
                ['X', 'O'][color].into(),
                game.name(!color).into(),
                result.into(),
                moves,
                format!("{:.1} s", game.seconds(color)),
            ]
        };
        tables::write_table(f, &[header].into_iter().chain(paper.games.iter().map(row)).collect::<Vec<_>>())?;
        match paper.grade() {
            Some(grade) => writeln!(f, "\nGrade: {grade}"),
            None => writeln!(f, "\nNo grade: that takes both wins over the baseline."),
        }
    }

    fn write_class(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let header =
            ["", "Player", "Grade", "Baseline", "Stronger", "Prize", "Most time"].map(String::from).into();
        let row = |paper: &Paper| {
            let grade = paper.grade().map_or("none".into(), |grade| grade.to_string());
            let [baseline, stronger] = paper.points.map(|points| format!("{points}/2"));
            let time = format!("{:.1} s", paper.seconds);
            vec![
                paper.place.label(),
                paper.name.clone(),
                grade,
                baseline,
                stronger,
                short(paper.place.prize),
                time,
            ]
        };
        tables::write_table(f, &[header].into_iter().chain(self.papers.iter().map(row)).collect::<Vec<_>>())
    }
}

impl fmt::Display for Grades {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.papers.as_slice() {
            [paper] if self.absent.is_empty() => Self::write_games(paper, f)?,
            _ => self.write_class(f)?,
        }
        let late = self.papers.iter().filter(|paper| paper.overruns > 0);
        tables::write_list(
            f,
            "Over the clock",
            late.map(|paper| format!("{}: in {} of 4 games", paper.name, paper.overruns)),
        )?;
        let failed = self.papers.iter().filter(|paper| !paper.reasons.is_empty());
        tables::write_list(f, "Forfeits", failed.map(|paper| format!("{}: {}", paper.name, paper.reasons)))?;
        tables::write_absent(f, &self.absent)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_scale_is_the_handouts() {
        assert_eq!(
            [0.0, 0.5, 1.0, 1.5, 2.0].map(|points| grade([2.0, points])),
            [80, 85, 90, 95, 100].map(Some)
        );
        assert_eq!(grade([1.5, 2.0]), None);
    }
}
