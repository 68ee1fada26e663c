//! The manager's end: someone else's brain as a [`Player`].

use std::time::{Duration, Instant};

use tengen_game::{
    Color, Decision, Fault, Game, Limits, Player, PlayerError, Point, Request, Resources, Stop,
};
use tengen_gomoku::{Board, Rule, Settings};

use super::UNLIMITED;
use super::coordinates::Coordinates;
use crate::Launch;
use crate::program::{self, AMPLE_TIME, Program, tidy};

/// How long a brain may take to answer `START`. This is not on its clock.
const START_TIME: Duration = Duration::from_secs(20);
/// How long it may take to answer `YXSTOP`.
const STOP_TIME: Duration = Duration::from_millis(500);
/// Some brains, Rapfi among them, garble a command that comes just after their move.
const SETTLING_TIME: Duration = Duration::from_millis(10);
/// The memory that a brain is told it may use, unless it is granted more or less: Gomocup's.
const USUAL_MEMORY: usize = 350 << 20;
/// The time that a brain is given when nothing else limits its search.
const USUAL_TIME: Duration = Duration::from_secs(1);

/// A running brain. Dropping it sends `END`, and then ends the process.
pub struct RemoteBrain {
    program: Program,
    settings: Settings,
    resources: Resources,
    /// The limits that it was last told of.
    told: Option<Limits>,
    /// The stones that it knows of, if it has moved.
    known: Vec<(Point, Color)>,
    /// When it can be spoken to again.
    settled: Instant,
}

/// What follows `keyword`, in any case, at the start of `line`.
fn after<'a>(line: &'a str, keyword: &str) -> Option<&'a str> {
    line.split_at_checked(keyword.len())
        .filter(|(start, _)| start.eq_ignore_ascii_case(keyword))
        .map(|(_, rest)| rest.trim())
}

/// All but the lines that can be a reply.
fn is_chatter(line: &str) -> bool {
    Coordinates::parse(line).is_none()
        && !["OK", "ERROR", "SUGGEST"].iter().any(|keyword| after(line, keyword).is_some())
}

fn millis(time: Duration) -> u128 {
    time.as_millis().min(UNLIMITED as u128)
}

impl RemoteBrain {
    /// Runs the program, and waits until it has accepted the board's size.
    pub fn start(launch: &Launch, settings: Settings, resources: Resources) -> Result<Self, PlayerError> {
        if settings.row() != 5 {
            return Err(PlayerError::Unsupported(format!(
                "a Gomocup brain plays rows of five, not {}",
                settings.row()
            )));
        }
        let program = Program::start(launch, is_chatter)?;
        let mut brain =
            Self { program, settings, resources, told: None, known: Vec::new(), settled: Instant::now() };
        brain.program.send(&format!("START {}", settings.size()));
        match brain.program.receive(Some(Instant::now() + START_TIME), &Stop::default())? {
            Some(reply) if reply.eq_ignore_ascii_case("OK") => Ok(brain),
            Some(reply) => {
                Err(brain.program.fail(Fault::Protocol, &format!("answered START with {:?}", tidy(&reply))))
            }
            None => {
                Err(brain.program.fail(Fault::Time, &format!("did not answer START within {START_TIME:?}")))
            }
        }
    }

    fn tell_limits(&mut self, limits: Limits) {
        let whole_match = limits.clock.map(|clock| clock.remaining);
        if self.told.is_none_or(|told| Limits { clock: limits.clock, ..told } != limits) {
            let rule = match self.settings.rule() {
                Rule::Freestyle => 0,
                Rule::Standard => 1,
                Rule::Renju => 4,
            };
            let info = [
                ("rule", Some(rule)),
                ("timeout_turn", Some(millis(limits.time.or(whole_match).unwrap_or(AMPLE_TIME)))),
                ("timeout_match", Some(whole_match.map_or(0, millis))),
                ("time_increment", limits.clock.map(|clock| millis(clock.increment))),
                ("max_node", limits.nodes.map(u128::from)),
                ("max_depth", limits.depth.map(u128::from)),
                ("max_memory", Some(self.resources.memory.unwrap_or(USUAL_MEMORY) as u128)),
                ("thread_num", Some(self.resources.threads.unwrap_or(1) as u128)),
            ];
            for (key, value) in info {
                value.iter().for_each(|value| self.program.send(&format!("INFO {key} {value}")));
            }
        }
        self.told = Some(limits);
        self.program.send(&format!("INFO time_left {}", millis(whole_match.unwrap_or(Duration::MAX))));
    }

    fn ask_for_move(&self, position: &Board) {
        let at = |point| Coordinates::of(point, self.settings.size());
        self.program.send(&match position.stones().split_last() {
            None if self.known.is_empty() => "BEGIN".into(),
            Some((&(last, color), earlier)) if earlier == self.known && color != position.to_move() => {
                format!("TURN {}", at(last))
            }
            _ => {
                let line = |&(point, color)| {
                    format!("{},{}\n", at(point), if color == position.to_move() { 1 } else { 2 })
                };
                format!("BOARD\n{}DONE", position.stones().iter().map(line).collect::<String>())
            }
        });
    }

    fn await_move(&mut self, request: &Request<Point>) -> Result<Coordinates, PlayerError> {
        let started = Instant::now();
        let (mut deadline, mut stop) = (program::deadline(request), request.stop.clone());
        loop {
            match self.program.receive(deadline, &stop)? {
                None if stop.is_raised() => {
                    self.program.send("YXSTOP");
                    (deadline, stop) = (Some(Instant::now() + STOP_TIME), Stop::default());
                }
                None => {
                    return Err(self
                        .program
                        .fail(Fault::Time, &format!("no move after {:.2?}", started.elapsed())));
                }
                Some(line) if after(&line, "ERROR").is_some() => {
                    return Err(self.program.fail(Fault::Protocol, &tidy(&line)));
                }
                Some(line) => {
                    match (Coordinates::parse(&line), after(&line, "SUGGEST").and_then(Coordinates::parse)) {
                        (Some(at), _) => return Ok(at),
                        (_, Some(at)) => self.program.send(&format!("PLAY {at}")),
                        _ => {}
                    }
                }
            }
        }
    }
}

impl Player<Board> for RemoteBrain {
    /// The move may be illegal: that is for the referee to judge.
    fn choose(&mut self, position: &Board, request: &Request<Point>) -> Result<Decision<Point>, PlayerError> {
        program::check_request(position, request)?;
        self.get_ready();
        let started = Instant::now();
        self.program.discard_pending()?;
        let limits =
            if request.limits == Limits::default() { Limits::time(USUAL_TIME) } else { request.limits };
        self.tell_limits(limits);
        self.ask_for_move(position);
        let at = self.await_move(&Request { limits, ..request.clone() })?;
        self.settled = Instant::now() + SETTLING_TIME;
        let off_board = || PlayerError::Forfeit(Fault::OffBoard, format!("{at} is off the board"));
        let point = at.on_board(self.settings.size()).ok_or_else(off_board)?;
        self.known = [position.stones(), &[(point, position.to_move())]].concat();
        Ok(program::decision(point, started))
    }

    fn get_ready(&mut self) {
        std::thread::sleep(self.settled.saturating_duration_since(Instant::now()));
    }
}

impl Drop for RemoteBrain {
    fn drop(&mut self) {
        self.program.dismiss("END");
    }
}
