//! Invents games of the shapes that the compiler rewrites: conditions on every site, picks that are
//! counted, sowings, dice and sequels. Games invented freely seldom have them.

use super::invention::{Grammar, Inventor};

const GRAMMAR: &Grammar = &[
    ("GAME", "PLAIN|PLAIN|PLAIN|SOWING|RACE||"),
    (
        "PLAIN",
        "board BOARD piece man { on rank(1) } piece king neutral piece rock
var tally: 0..3  var marked: sites
move a { MOVE }  move b { MOVE }  capture c { when GUARD  SEQUEL }  effect e { when any FIXED  AFTER }
turn { TURN }  BAN  ENDING
lose stuck for next when blocked||",
    ),
    (
        "BOARD",
        "grid 4 by 4|grid 3 by 3|grid 5 by 3, with orthogonal lines|grid 6 by 6, dark squares only\
         |hexagon 3|grid 13 by 5|grid 3 by 3, with alquerque lines|grid 4 by 4, except [b2]||",
    ),
    (
        "MOVE",
        "put KIND on one PLACE  AFTER|put man on one PLACE|from PIECE  to TARGET  AFTER\
         |from PIECE  to next(WAY) and FIXED|from PIECE  to next(WAY) and empty  AFTER\
         |pick site in PLACE  when COND_SITE  AFTER  put KIND on site|remove one PIECE  AFTER\
         |from PIECE  to TARGET  pick site in adjacent(to) and FIXED  put KIND on site||",
    ),
    ("COND_SITE", "any (next(WAY, site) and FIXED)|first(ONE_WAY, site) not in FIXED|site in PLACE||"),
    (
        "AFTER",
        "||remove NEAR|put KIND on NEAR|when no (NEAR and FIXED)|when any (NEAR and PLACE)\
         |set marked = NEAR|set tally = count(NEAR) mod 4|AFTER  AFTER|again\
         |if any NEAR { remove NEAR } else { put KIND on NEAR }|send (FIXED and rank(1) and file(1)) into b1\
         |for way in WAY { if any (next(way, last.to) and FIXED) { put KIND on ray(way, last.to, FIXED) } }\
         |for group in groups(FIXED) { if no (adjacent(group) and empty) { remove group } }\
         |for spot in NEAR { put KIND on spot }|if last.to in FIXED { win }",
    ),
    ("NEAR", "last.to|last.from|(adjacent(last.to) and FIXED)|ray(WAY, last.to, FIXED)|FIXED||"),
    ("SEQUEL", "remove one enemy|become one of [man, king]|remove one FIXED  AFTER|put rock on one empty||"),
    ("GUARD", "last.to in row(3, mine)|last.to in row(2, PIECE)|last.to in PIECE on rank(3)|last.to in FIXED||"),
    (
        "TURN",
        "a|a or b|a else b|a or pass|(a or b) else pass||(TURN) then try c|(TURN) then try e\
         |(TURN) then e|(TURN) or (b else a)|if tally > 1 then (TURN) else (TURN)|(TURN) then maybe c\
         |(TURN) keeping most count(PLACE)|(TURN) then opponent: (try c)|(TURN) else (TURN)",
    ),
    ("BAN", "||forbid unsafe when any (mine where COND)|forbid again_and_again when board_repetitions >= 2"),
    (
        "ENDING",
        "||win found for mover when count(PLACE) > 5 and tally == 2|draw level when both (not can a)\
         |win joined when any(no (adjacent(group) and FIXED) for group in groups(mine)) and count(mine) == 5\
         |win five when any row(3, mine) and no (groups(FIXED) where any (adjacent(it) and FIXED))",
    ),
    ("KIND", "man|man|king|opponent's man|rock||"),
    ("PIECE", "mine|my man|my king|occupied||(mine where COND)"),
    ("PLACE", "empty|empty|FIXED||(empty where COND)|(FIXED where COND)|(PLACE and FIXED)"),
    ("TARGET", "ray(WAY)|(first(WAY) and enemy)|empty|(adjacent except mine)||(TARGET or TARGET)|(TARGET where COND)"),
    ("FIXED", "empty|enemy|mine|board|occupied|king|marked|rank(2)|(board except mine)||"),
    ("WAY", "directions|forward|orthogonal|diagonal|sideways|ONE_WAY||"),
    ("ONE_WAY", "north|east|southwest|northwest|south||"),
    (
        "COND",
        "(any REL)|(no REL)|(REL in FIXED)|(COUNT > SMALL)|(COUNT == SMALL)|(COUNT < SMALL)\
         |(rank(it) + file(it) > SMALL)|(it == b1)|(b1 in REL)|(abs(rank(it) - file(it)) == SMALL)||\
         (COND and COND)|(COND or COND)|(not COND)|(opponent's COND)|(if COND then COND else COND)\
         |any(first(way, REL, FIXED) in FIXED for way in WAY)|any(other in FIXED for other in REL)",
    ),
    (
        "COUNT",
        "count(REL)|count(FIXED on REL)|count(ray(ONE_WAY, it, FIXED))|count(adjacent(it) and FIXED)\
         |count(next(way, it) in FIXED for way in WAY)||(COUNT + COUNT)|(COUNT + 1)",
    ),
    ("SMALL", "0|1|2|3|tally||"),
    (
        "REL",
        "it|adjacent(it)|next(ONE_WAY, it)|ray(WAY, it, FIXED)|first(ONE_WAY, it, FIXED)|leap(1, 2, it)||\
         (REL and FIXED)|(REL except FIXED)|(REL or REL)|next(WAY, REL)|first(WAY, REL, FIXED)\
         |ray(ONE_WAY, REL, FIXED)|reachable(REL, FIXED)|reachable(REL, FIXED, WAY)\
         |(if COND then REL else FIXED)|union(ray(way, REL, FIXED) for way in WAY)\
         |ray(WAY_FROM_IT, REL, FIXED)",
    ),
    ("WAY_FROM_IT", "ways_from(it)||"),
    (
        "SOWING",
        "board grid WIDTH by 2  track course = [rank(1), rank(2)] circular  stacking
neutral piece seed { HANDFUL on board }  reserve store  turn var landing: site  var tally: 0..3
let ripe = rank(2) where count(seed on it) in [2, 3]
move sow { pick pit in PITS  let seeds = count(seed on pit)  remove seed on pit  set landing = pit  SOW }
effect take { when HARVEST  send seed on landing into store }
effect relay { when count(seed on landing) > 1  let seeds = count(seed on landing)  let pit = landing
  remove seed on pit  SOW }
turn { RELAY }
lose stuck for next when blocked||",
    ),
    ("WIDTH", "2|3|6||"),
    ("HANDFUL", "1|2|4|20||"),
    ("PITS", "seed on rank(1)|rank(1)|seed|board where count(seed on it) > SMALL||"),
    (
        "SOW",
        "for nth in 1..seeds { put seed on course(course(pit) + nth) }  set landing = course(course(pit) + seeds)\
         |for nth in 1..seeds { set landing = course(course(landing) + 1)  put seed on landing }\
         |for nth in 1..seeds { if nth mod 3 != tally { put seed on course(course(pit) - nth) } }\
         |for nth in 1..seeds { put seed on (if seeds > SMALL then pit else a2) }\
         |remove seed on (rank(1) where count(seed on it) == seeds)  put seed on a1\
         |for nth in 1..seeds { put seed on a1  set tally = nth mod 4 }\
         |for nth in 1..seeds { if count(seed on a2) < 3 { put seed on a2 } else { put seed on b1 } }||",
    ),
    ("HARVEST", "count(seed on landing) == SMALL|landing in ripe|count(seed on landing) > 2||"),
    (
        "RELAY",
        "sow|sow then try take|sow or pass|sow then try (take or again)\
         |sow then try (repeat relay or else take)|sow then (repeat relay or else impossible)||",
    ),
    (
        "RACE",
        "board TRACK  STACKS  reserve off  piece man { on point(8), on point(6), on point(5) }
dice DICE of 1..3  var tally: 0..3
move run { from mine  spend one die  to point(number(from) SIGN die) where count(enemy on it) < SMALL }
move leave { from mine  spend one die  when die >= number(from)  to off  ENDS }
effect hit { when any (enemy on mine)  remove enemy on mine }
effect note { when count(dice) != tally  set tally = sum(dice) mod 4 }
OPENING  turn { ROLL then (PLAY else IDLE) }
win home when no mine||",
    ),
    ("TRACK", "track 8|track 10|track 10, same way, black from 5||"),
    ("STACKS", "stacking|stacking|stacking in order||"),
    ("DICE", "1|2|2|3||"),
    ("SIGN", "-|-|+||"),
    ("ENDS", "||if no mine { win }"),
    ("OPENING", "||start { roll }|start { roll then (run else pass) }|start { (roll until sum(dice) > 1) then try note }"),
    ("ROLL", "roll|(roll until sum(dice) > tally)|(roll until sum(dice) > 1) then try note||"),
    ("IDLE", "pass|try note||"),
    (
        "PLAY",
        "run|(repeat (run or leave))|(repeat ((run or leave) then try hit) keeping least sum(dice))\
         |((repeat (run or leave) at will) then note keeping least count(dice))\
         |((repeat run keeping most count(mine on points(1..4)), then least sum(dice)) then note)||",
    ),
];

/// The rule file that some bytes stand for.
pub fn invent(bytes: &[u8]) -> String {
    let rules = Inventor::new(bytes, GRAMMAR).expand("GAME", 6);
    let ways = "let ways_from(site) = directions where first(it, site, enemy) in mine";
    format!("game \"Invented\"\n{rules}\n{ways}\n")
}
