# What the playground's page says. The words of each game are in `rules/` and `words/`.

language-name = English

## Everywhere

language = Language
theme = Light or dark
all-games = All games
loading = Loading…
working = Working
close = Close
cancel = Cancel
start = Start
notices = Messages
line = Line { $line }
cannot-open = This cannot be opened
engine-missing = The engine could not be started: { $why }
engine-runaway = These rules took too long, so the engine was stopped and started again. Nothing was lost.
engine-crashed = The engine crashed on these rules, perhaps for lack of memory, and was started again. Nothing was lost.

## The gallery

welcome = Change a rule, and play it
welcome-help = Each game here is a short file that reads like the leaflet in the box. Play one, or make it your own. It all stays in your browser.
search = Find a game
search-nothing = No game fits that.
examples = More games and variants
write-game = Write a new game
make-variant = Make a variant
title = Title
game-title = My game
variant-title = { $title }, my way
kept-game = Your games
kept-draft = Your drafts
delete = Delete
delete-named = Delete { $name }
delete-help = It cannot be brought back.

## The board

stage = The game in progress
board = The board. Arrow keys move over it, N goes to the next place that can be picked, Enter picks, and Escape goes back.
spot-empty = empty
spot-pieces = { $count ->
        [1] { $player } { $piece }
       *[other] { $player } { $piece } × { $count }
    }
spot-neutral = { $piece } × { $count }
role-from = can move
role-to = can be moved to
role-over = can be jumped
role-taken = can be taken
role-kind = can be chosen
role-other = can be picked
role-word = can be chosen
mark-left = the last move left from here
mark-arrived = the last move came here
mark-taken = the last move took from here
seat-human = you
seat-random = random moves
seat-computer = computer, { $level }
status-turn = { $player } to play.
status-thinking = { $player } is playing…
status-earlier = An earlier point in the game.
status-fault = The rules fail here. { $fault }
several-ways = That can be done in more than one way, or needs a step between. Make it step by step.
unclear = Which do you mean?
end-move = End the move
back = Back
next-game = Next game
go-on = Go on
pause = Pause
play-from-here = Play from here
see-rule = See the rule
undo = Undo
hint = Hint
hint-thinking = Thinking…
hint-is = Hint: { $move }
step-first = First position
step-previous = Step back
step-next = Step forward
step-last = Latest position
turn-board = Turn the board
game-cut = Under these rules the game goes only this far. The rest is kept until you move. { $why }
game-restarted = The game cannot go on under these rules, so a new one has begun. { $why }
no-good-rules = These rules cannot be played yet.

## Between moves

panels = Beside the board
tab-game = Game
tab-rules = Leaflet
tab-write = Write
tab-judge = Judge
history = Moves
history-empty = No moves yet.
type-move = Or type a move
new-game = New game
players = Players
level = The computer's level
options = Options
choice-human = A person
choice-computer = The computer
choice-random = Random moves
choice-easy = Easy
choice-medium = Medium
choice-hard = Hard
resign = Resign
resign-game = Give up this game
resign-for = Give up { $points ->
        [1] 1 point
       *[other] { $points } points
    }
print = Print
set-up = Set up a position
palette = What a click does
take-away = Take a piece away
to-play = Whose turn it is
position-text = The position as text, or a FEN or a backgammon ID
clear-board = Clear the board
usual-start = Usual start

## Writing

editor = The rule file
file = The file in view
file-name = File name
read-only = { $name } (read only)
format = Format
definition = Go to definition
no-definition = Put the cursor on a name that this file or its parent defines.
add-example = Add as example
example-title = Say what this position shows
rename = Rename
lit = { $set }: { $count ->
        [0] no site
       *[other] { $sites }
    }
lit-help = Point at a set of sites to light it on the board.
problems = What the check found
severity-error = Error
severity-warning = Warning
severity-note = Note
explain = Explain
open-position = Show on the board
check-broken = The file has errors.
check-broken-playable = The file has errors, so the board keeps the last good rules.
check-playing = The file reads well. Trying it in play…
check-found = { $count ->
        [0] Nothing wrong was found.
        [1] One thing was found.
       *[other] { $count } things were found.
    } { $examples ->
        [0] It has no examples.
        [1] One example was run.
       *[other] { $examples } examples were run.
    }
check-exhaustive = All { $positions } positions were tried.
check-sampled = { $games } random games were played.

## Judging

review = Worst moves
review-help = The computer goes through the game, and marks the moves that it finds clearly worse than its own.
review-start = Analyse the game
review-result =
    { $count ->
        [0] No move looks much worse than the computer's own.
       *[other] Here a win is 1 and a loss -1.
    }
solve = Solve
solve-help = Finds the value of each move with perfect play, and shows it on the board. It suits small games and endings.
solve-dice = Games with dice are solved only at the command line, by merels solve.
solve-start = Show the values
solve-stop = Hide the values
solve-result = With perfect play: { $worth }.
solve-size = It has { $count } positions, and endless play counts as a draw.
solve-set-aside = These rules about the game's history are set aside: { $rules }.
worth-draw = a draw
worth-win = { $player } wins in { $moves ->
        [1] 1 move
       *[other] { $moves } moves
    }
badge-win = W{ $moves }
badge-loss = L{ $moves }
badge-draw = =
diff = Difference from the parent
diff-help = Compares these rules with { $parent }, as written and in play.
diff-no-parent = These rules extend no other game.
diff-start = Compare
diff-different = They differ in play.
diff-proved = They play alike. This is proved.
diff-sampled = No difference in play was found, but there may be one.
playtest = Playtest
playtest-help = Plays many games under the present options, to show who wins, how, and how soon.
playtest-games = Games
playtest-seed = Seed
playtest-start = Play them
count-games = Games: { $count }
count-positions = Positions: { $count }
count-lines = Moves and rolls: { $count }
count-moves = Moves tried: { $count }

## Keeping and sharing

open-file = Open a file
file-too-large = { $name } is larger than { $most } MB. The command line can read it.
games-left-out = { $count ->
        [1] One game cannot be opened.
       *[other] { $count } games cannot be opened.
    }
games-first = These are the first { $count } games.
share = Share and save
share-last-good = The file has errors, so the links and the page carry the last good rules.
link-game = A link to these rules and this position
link-rules = A link to the rules alone
link-damaged = The link is damaged or cut short. Ask for it again.
link-newer = The link was made by a later version of the playground.
copy = Copy
copied = Copied
download = Download
save-merels = Record of the game
save-pdn = PDN
save-mat = Match text (.mat)
save-rules = Rule file
save-page = Playable page
save-page-help = The playable page is one HTML file that needs no other, for your own site.
draft-made = Your changes go into a new draft, { $name }.
draft-missing = That draft is not in this browser. To send one to someone, use “Share and save”.
store-full = This browser's storage is full, so your latest changes are not saved. Download them, or delete some drafts or games.
store-forbidden = This browser does not let the page save anything. Download what you want to keep before you close it.
store-both-kept = Another tab changed this at the same time. Both versions are kept, under “All games”.
store-unreadable = { $count ->
        [1] One more is
       *[other] { $count } more are
    } damaged or from a later version, and left untouched.
