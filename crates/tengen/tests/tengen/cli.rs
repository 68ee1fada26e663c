//! `show`, `analyze`, `play` and `bench`.

use serde_json::{Value, json};

use crate::support::run;

fn json_of(args: &[&str]) -> Value {
    let (code, output, errors) = run(&[args, &["--json"]].concat(), "");
    assert_eq!((code, errors.as_str()), (Some(0), ""));
    serde_json::from_str(&output).unwrap()
}

#[test]
fn show_draws_rows_from_the_bottom() {
    let (_, output, _) = run(&["show", "--size", "5", "--pos", "A1 e5, b2"], "");
    let expected = "   a b c d e\n 5 . . . . O 5\n 4 . . . . . 4\n 3 . . . . . 3\n 2 .[X]. . . 2\n 1 X . . . . 1\n   a b c d e\n\nWhite to move.\n";
    assert_eq!(output, expected);
}

#[test]
fn show_gives_moves_stones_fouls_and_the_result() {
    let won = json!({
        "moves": ["a1", "b1", "a2", "b2", "a3"], "stones": {"black": ["a1", "a2", "a3"], "white": ["b1", "b2"]},
        "rule": "standard", "size": 15, "row": 3,
        "to_move": "white", "fouls": {}, "result": "black", "ending": "row", "winning_line": ["a1", "a2", "a3"],
    });
    assert_eq!(json_of(&["show", "--game", "gomoku", "--row", "3", "--pos", "a1b1a2b2a3"]), won);
    let set_up = json_of(&[
        "show",
        "--rule",
        "renju",
        "--black",
        "g8 i8 h7 h9",
        "--white",
        "a1",
        "--to-move",
        "black",
    ]);
    assert_eq!(
        [&set_up["fouls"], &set_up["result"], &set_up["moves"]],
        [&json!({"h8": "double-three"}), &json!("unknown"), &json!([])]
    );
}

#[test]
fn analyze_gives_its_lines_and_leaves_out_what_is_excluded() {
    let position = ["analyze", "--pos", "h8a1i8a3j8a5k8a7", "--player", "engine:nodes=5000"];
    let found = json_of(&[&position[..], &["--lines", "3", "--exclude", "g8,a2"]].concat());
    assert_eq!(found["best"], "l8");
    assert_eq!(found["lines"][0], json!({"moves": ["l8"], "score": 29999, "mate": 1, "chance": 1.0}));
    assert_eq!(found["lines"].as_array().unwrap().len(), 3);
    assert!(found["nodes"].as_u64().unwrap() <= 5000 && found["seconds"].is_f64());
    assert!(run(&position, "").1.contains("win in 1"));
}

#[test]
fn a_node_limit_repeats_exactly() {
    let [first, second] = [(); 2]
        .map(|()| json_of(&["analyze", "--pos", "j14g10h11", "--player", "engine:nodes=30000,seed=1"]));
    assert_eq!((&first["lines"], &first["nodes"]), (&second["lines"], &json!(30000)));
}

#[test]
fn bad_input_exits_with_2_and_names_the_cause() {
    for (args, cause) in [
        ("show --pos h8h8", "h8 is already occupied"),
        ("show --pos h8z9", "z9 is off the 15x15 board"),
        ("show --pos h8i", "\"i\" is not a point"),
        ("show --pos a1b1a2b2a3b3a4b4a5b5", "after the end"),
        ("show --black h8 --white h8", "h8 is already occupied"),
        ("show --pos h8 --black h9", "cannot be used with"),
        ("show --size 23", "size 23 is out of range"),
        ("show --size -1", "size -1 is out of range"),
        ("show --rule caro", "unknown rule"),
        ("analyze --pos a1b1a2b2a3b3a4b4a5", "the game is over"),
        ("analyze --lines 0", "1 or more"),
        ("analyze --exclude z1", "--exclude: z1 is off"),
        ("analyze --row 4", "rows of five"),
        ("analyze --player engine:time=5", "with its unit"),
        ("gomocup --player nobody", "unknown player"),
        ("serve --threads 0", "from 1 to 256"),
    ] {
        let (code, output, errors) = run(&args.split(' ').collect::<Vec<_>>(), "");
        assert!(code == Some(2) && output.is_empty() && errors.contains(cause), "{args}: {code:?} {errors}");
    }
}

#[test]
fn play_takes_moves_undo_and_hints_and_survives_mistakes() {
    let args = ["play", "--color", "black", "--player", "engine:nodes=2000", "--pos", "h8a1i8a3j8a5k8a7"];
    let (code, output, _) = run(&args, "undo\r\nh8\nnonsense\n\nhint\no15\nundo\nG8\n");
    assert_eq!(code, Some(0));
    for expected in [
        "no move of yours",
        "h8 is already occupied",
        "is not a point",
        "Try ",
        "White plays ",
        "Black wins with g8 h8 i8 j8 k8.",
    ] {
        assert!(output.contains(expected), "{expected}\n{output}");
    }
}

#[test]
fn play_refuses_a_foul_and_accepts_a_resignation() {
    let args =
        ["play", "--color", "black", "--rule", "renju", "--black", "g8 i8 h7 h9", "--to-move", "black"];
    let (_, output, _) = run(&args, "h8\nresign\n");
    assert!(
        output.contains("h8 is a foul for Black: double-three")
            && output.ends_with("Black resigns. White wins.\n")
    );
    assert_eq!(run(&args, "").0, Some(0));
}

#[test]
fn bench_reports_its_speed() {
    let bench = json_of(&["bench", "gomoku", "--depth", "3"]);
    let speed = bench["nodes"].as_f64().unwrap() / bench["seconds"].as_f64().unwrap();
    assert!(speed > 0.0 && (speed - bench["nodes_per_second"].as_f64().unwrap()).abs() < 2.0);
}

/// The first thread gets half of the stack that Windows gives it, and the others half of what they get anywhere.
#[test]
#[cfg(unix)]
fn go_on_19x19_has_stack_to_spare() {
    let script = r#"ulimit -s 512 && exec "$@""#;
    for job in [
        "analyze --pos D4 --player engine:nodes=50,threads=2",
        "analyze --pos D4 --player zero:nodes=8,threads=2",
        "match rave:nodes=2 random --games 2",
    ] {
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", script, "sh"]).args(crate::emulator::words_to_run(crate::support::TENGEN));
        shell.args(job.split(' ')).args(["--game", "go", "--size", "19"]);
        let output = shell.env("RUST_MIN_STACK", (1 << 20).to_string()).output().unwrap();
        assert!(output.status.success(), "{job}: {}", String::from_utf8_lossy(&output.stderr));
    }
}
