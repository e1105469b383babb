## Choosing a game

list-other-games = Other games
game-unknown = There is no built-in game called `{ $name }`
game-unknown-help = `merels list` shows them all. To use a file, give its path, ending in .rules.
game-only-related = { $name } is not built in. Its nearest relative is `{ $relative }`
game-only-related-help = Their rules differ. `merels describe { $relative }` shows that game's.
did-you-mean = Did you mean { $words }?
menu-which = Which game? Type its number or its name, or the path of a .rules file.
menu-more = For a line on each, type `{ menu-about }`, alone or before a family or a game.
menu-about = about
menu-prompt = game>
menu-numbers = The games are numbered from 1 to { $count }.
menu-opponent = Who do you play against?
menu-computer-second = the computer, and you begin
menu-computer-first = the computer, and it begins
menu-person = another person
menu-level = How well should the computer play?
menu-type-number = Type a number from 1 to { $count }.
level-name = { $level }

## A game in progress

seat =
    { $player } ({ $who ->
        [computer] computer, { $level }
       *[other] { $who }
    })
seats = { $one } against { $other }
introduction =
    { $title }: { $seats }{ $points ->
        [0] { "" }
        [1] , to 1 point
       *[other] , to { $points } points
    }.
present-game = This game is { $title }.
goes-on = The game goes on after { $number }. { $last }
welcome = Type a move, `{ command-rules }` to learn the game, or `{ command-help }`.
renumbered = By the numbers above, { $player } played { $text }.
void-throw = { $line }, which does not count
offer =
    { $count ->
        [1] The only move is { $moves }.
       *[other] Moves: { $moves }.
    }
offer-some = There are { $count } moves, such as { $first } and { $last }.
enter-plays =
    { $roll ->
        [true] Enter rolls.
       *[false] Enter plays it.
    }
faces = Roll the dice, and type how they fell, as in `{ $faces }`.
faces-of-both = Each player rolls. Type { $first }'s first, as in `{ $faces }`.
faces-prompt = { $player }'s dice>
roll-alone = Type `roll` alone, and I throw the dice. For real dice, use --dice manual.
roll-misreported = The dice cannot fall that way.
move-refused = `{ $text }` is not a legal move.
move-ambiguous = `{ $text }` could be more than one move. Which is it?
move-numbers = The moves are numbered from 1 to { $count }.
moves-more = There are { $count } more, which `{ command-moves }` lists.
go-on-unfinished = That move is not finished.
go-on =
    { $opening } Go on with { $ways }{ $more ->
        [true] { " " }and more.
       *[false] { "." }
    }
go-on-or-stop = Enter alone plays { $whole }, and `{ command-undo }` starts the move again.
go-on-or-restart = Enter alone starts the move again.
afterwards =
    Type `{ command-again }` for another game, or `{ command-undo }`, `{ command-save }` or
    `{ command-quit }`.
match-won =
    { $player } { $player-number ->
        [plural] win
       *[singular] wins
    } the match
match-level = The match to { $target } is level
match-led =
    { $player } { $player-number ->
        [plural] lead
       *[singular] leads
    } the match to { $target }
too-long =
    The { $is_match ->
        [true] match
       *[false] game
    } has not ended after { $limit } moves. --max-moves allows more
no-move-after-end = The game is over, so there is no move. { $result }
not-text = That was not UTF-8 text.
confirm = { $question } [y/N]
# The answers that mean yes.
confirm-yes = y yes
page-more = -- Enter for more, q to stop --

## Commands. Each name is one word.

help-moves =
    Type a move as the list of moves writes it, in any letter case and with `-`, `x` or a space
    between its sites, or by its number, as in `#3`. Tab completes it.
command-moves = moves
command-moves-help = List the legal moves, with their numbers
command-hint = hint
command-hint-help = Ask what the computer would play
command-why = why
command-why-more = [MOVE]
command-why-help = Explain a move, or the one that was just refused
command-undo = undo
command-undo-help = Take back your last move, and any replies
command-redo = redo
command-redo-help = Play again what was taken back
command-board = board
command-board-help = Draw the board
command-history = history
command-history-help = List the moves so far
command-position = position
command-position-help = Write the position as --position reads it
command-rules = rules
command-rules-help = Show the rules of the game
command-level = level
command-level-more = [LEVEL]
command-level-help = Make the computer easy, medium or hard
command-save = save
command-save-more = [FILE]
command-save-help = Save the game there, now and after every move
command-resign = resign
command-resign-more = [POINTS]
command-resign-help = Give up. With points, give up one game for that many
command-again = again
command-again-help = When the game is over, change sides and play another
command-help = help
command-help-help = Show this list
command-quit = quit
command-quit-help = Leave. So do Ctrl-C and Ctrl-D

command-alone = Type `{ $name }` alone.
command-misspelt = `{ $word }` is not a move or a command. Did you mean `{ $name }`?
command-unknown = `{ $word }` is not a move or a command. Type `{ command-help }` to see what you can do.
again-too-soon = This game is not over. To give it up, type `{ command-resign }`.
quit-unsaved = The latest moves are not saved. Leave all the same?
undone =
    { $count ->
        [0] There is nothing to take back.
       *[other] Taken back: { $moves }
    }
redone =
    { $count ->
        [0] There is nothing to play again.
       *[other] Played again: { $moves }
    }
resign-usage =
    Type `{ command-resign }` alone, or with the points that you give up, as in
    `{ command-resign } 2`.
resign-match = `{ command-resign } { $least }` gives up one game. Give up the whole match?
resign-no-such-score = As things stand, no ending scores { $points }. Type { $ways }
hint = The computer would play { $chosen }.
hint-win =
    { $moves ->
        [one] With best play, { $player } wins in one move.
       *[other] With best play, { $player } wins in { $moves } moves of both sides, if no limit on moves comes first.
    }
hint-draw = With best play, this is a draw.
why-usage = Type `{ command-why }` and a move, to see which rules allow or refuse it.
history-empty = Nothing has been played yet.
history-resigns =
    { $player } { $player-number ->
        [plural] resign
       *[singular] resigns
    }{ $points ->
        [0] { "" }
        [1] { " " }1 point
       *[other] { " " }{ $points } points
    }
history-wins =
    { $player } { $player-number ->
        [plural] win
       *[singular] wins
    }
history-drawn = drawn
level-is =
    The computer's level is { $level }.{ $chosen ->
        [true] { "" }
       *[false] { " " }Type `level easy`, `level medium` or `level hard`.
    }

## Saving

save-usage = Name the file, as in `{ command-save } evening.merels`.
save-done = Saved in { $path }, as every move will be.
save-failed = I cannot save the game in `{ $path }`: { $cause }
save-elsewhere = { $cause }. Type `{ command-save } FILE` to save it elsewhere.
save-overwrite = `{ $path }` exists. Overwrite it?
save-left =
    `{ $path }` exists, and is left as it is{ $asked ->
        [true] { "" }
       *[false] { "." } --resume goes on with it, and --force lets --save replace it
    }
save-beside = { $old } is left as it is. From here the game is saved in { $new }
save-kept = This game is kept in { $path }
save-not-kept = I cannot keep this game: { $cause }. Type `{ command-save } FILE` to save it.
save-none-kept = No game has been kept. Name a saved one, as in --resume game.merels
save-moved = Something else has changed { $old }, so the game is now saved in { $new }
save-behind = The latest moves could not be saved in { $path }
save-finished = To see the game again: merels replay { $path }
save-unfinished = Saved. To carry on: merels play --resume { $path }

## Replaying

replay-game = Game { $number }: { $summary }
replay-moves =
    { $count ->
        [1] 1 legal move
       *[other] { $count } legal moves
    }
replay-unfinished = Not finished.
replay-stated = The file gives { $result }.
replay-error = Error in line { $line }: { $message }.
replay-score = Score: { $scores }.
replay-total =
    { $faulty ->
        [0] { $games } games, all legal.
       *[other] { $games } games: { $legal } legal, { $faulty } with an error.
    }
review-heading =
    { $count ->
        [0] No move looks much worse than the computer's own.
       *[other] The worst moves, where a win is 1 and a loss -1:
    }
review-mistake =
    { $certainty ->
        [proved] { $number }. { $player }: { $played }. Better is { $better }, by { $loss }.
       *[estimated] { $number }. { $player }: { $played }. Better seems { $better }, by about { $loss }.
    }
replay-start = The start
replay-step = { $number } of { $count }. { $event }
# The keys are the same in every language.
replay-prompt = Enter: next, b: back, a number: that move, g: next game, q: quit>
