//! A whole exchange with Yixin-Board, in the order and spelling in which it sends its commands.

use crate::support::*;

const LAUNCH: &str = "info show_detail 1\nyxshowinfo";
const SETTINGS: &str = "INFO timeout_turn 100000000\nINFO timeout_match 100000000\nINFO time_left 100000000\n\
    INFO max_node 20000\nINFO max_depth 225\nINFO time_increment 0\nINFO caution_factor 1\nINFO thread_num 1\n\
    INFO thread_split_depth 7\nINFO hash_size 16384\nINFO pondering 0\nINFO vcthread 0\nINFO nbestsym 0\n\
    INFO usedatabase 0\nINFO rule 2";

fn launched() -> Brain {
    let mut brain = Brain::launch();
    brain.send(LAUNCH);
    assert_eq!(
        [brain.line(), brain.line()],
        ["MESSAGE INFO MAX_THREAD_NUM 256", "MESSAGE INFO MAX_HASH_SIZE 24"]
    );
    brain.send(SETTINGS);
    brain
}

fn set_board(brain: &mut Brain, own: &str, opponents: &str) {
    assert_eq!(brain.ask("start 15 15"), "OK");
    brain.send(board("yxboard", own, opponents).to_lowercase());
}

#[test]
fn a_game_with_fouls_analysis_and_blocked_points() {
    let mut brain = launched();
    set_board(&mut brain, "", "");
    assert_eq!(brain.ask("yxshowforbid"), "FORBID .");
    set_board(&mut brain, "9,11 9,13 8,12 10,12", "0,0 0,2 0,4 0,6");
    assert_eq!(brain.ask("yxshowforbid"), "FORBID 0912.");

    // Row 2 from the top and column 7 is H13 on Yixin-Board's screen.
    let four = ("2,3 2,4 2,5 2,6", "2,2 9,9 9,11 11,9");
    set_board(&mut brain, four.0, four.1);
    assert_eq!(brain.ask("yxnbest 3"), "2,7");
    for expected in [
        "MESSAGE REALTIME BEST 2,7",
        "MESSAGE REALTIME PV H13",
        "MESSAGE (1) depth 1 eval +M1",
        "MESSAGE (3) ",
    ] {
        assert!(brain.messages.iter().any(|message| message.starts_with(expected)), "{expected}");
    }

    brain.send("yxblock\n2,7\n5,5\ndone\nyxhashclear");
    for (unblock, wins) in [
        ("yxblockundo\n5,5\ndone", false),
        ("yxblockundo\n2,7\ndone", true),
        ("yxblock\n2,7\ndone\nyxblockreset", true),
    ] {
        brain.send(unblock);
        set_board(&mut brain, four.0, four.1);
        assert_eq!(brain.ask("yxnbest 1") == "2,7", wins, "{unblock}");
    }

    set_board(&mut brain, "6,5", "9,1 7,4");
    brain.send("INFO max_node -1\nyxnbest 2");
    while !brain.line().starts_with("MESSAGE (2) depth 4 ") {}
    coordinates(&brain.ask("yxstop"));
    brain.assert_silent();
    brain.send("end");
    assert_eq!(brain.process.finish(), (Some(0), String::new()));
}

#[test]
fn pondering_gives_way_to_the_next_command() {
    let mut brain = launched();
    set_board(&mut brain, "6,5", "9,1 7,4");
    coordinates(&brain.ask("INFO pondering 1\nyxnbest 1"));
    coordinates(&brain.ask("turn 0,0"));
    brain.send("yxstop");
    brain.assert_silent();
}

#[test]
fn swap2_is_answered_in_messages() {
    let mut brain = launched();
    let swap2_line = |brain: &mut Brain| {
        std::iter::repeat_with(|| brain.line()).find(|line| line.starts_with("MESSAGE SWAP2")).unwrap()
    };
    assert_eq!(brain.ask("INFO rule 1\nstart 15 15\nyxswap2step1"), "OK");
    for number in 1..=3 {
        let line = swap2_line(&mut brain);
        coordinates(&line.strip_prefix(&format!("MESSAGE SWAP2 MOVE{number} ")).unwrap().replace(' ', ","));
    }
    set_board(&mut brain, "0,0", "7,7 8,8");
    brain.send("yxswap2step2");
    assert_eq!(swap2_line(&mut brain), "MESSAGE SWAP2 SWAP1 YES");
    set_board(&mut brain, "7,7 8,8", "0,0 14,0 0,14");
    brain.send("yxswap2step3");
    assert_eq!(swap2_line(&mut brain), "MESSAGE SWAP2 SWAP2 NO");
    brain.assert_silent();
}
