## Elegir un juego

list-other-games = Otros juegos
game-unknown = No hay ningún juego incluido que se llame `{ $name }`
game-unknown-help =
    `merels list` los muestra todos. Para usar un archivo, escribe su ruta, acabada en .rules.
game-only-related = { $name } no está incluido. Su pariente más cercano es `{ $relative }`
game-only-related-help =
    Sus reglas son distintas. `merels describe { $relative }` muestra las de ese juego.
did-you-mean = ¿Querías decir { $words }?
menu-which = ¿A qué jugamos? Escribe el número, el nombre o la ruta de un archivo .rules.
menu-more = Para saber más, escribe `{ menu-about }`, a solas o antes de una familia o un juego.
menu-about = sobre
menu-prompt = juego>
menu-numbers = Los juegos van del 1 al { $count }.
menu-opponent = ¿Contra quién juegas?
menu-computer-second = la máquina, y empiezas tú
menu-computer-first = la máquina, y empieza ella
menu-person = otra persona
menu-level = ¿A qué nivel juega la máquina?
menu-type-number = Escribe un número del 1 al { $count }.
level-name =
    { $level ->
        [easy] fácil
        [medium] medio
       *[hard] difícil
    }

## Una partida en curso

seat =
    { $player } ({ $who ->
        [computer] máquina, nivel { $level }
        [you] tú
        [random] al azar
       *[human] persona
    })
seats = { $one } contra { $other }
introduction =
    { $title }: { $seats }{ $points ->
        [0] { "" }
        [1] , a un punto
       *[other] , a { $points } puntos
    }.
present-game = Ahora toca: { $title }.
goes-on = La partida sigue tras { $number }. { $last }
welcome = Escribe una jugada, `{ command-rules }` para aprender el juego, o `{ command-help }`.
renumbered =
    Con los números de arriba, { $player-the } { $player-number ->
        [plural] han
       *[singular] ha
    } jugado { $text }.
void-throw = { $line }, que no vale
offer =
    { $count ->
        [1] La única jugada es { $moves }.
       *[other] Jugadas: { $moves }.
    }
offer-some = Hay { $count } jugadas, como { $first } y { $last }.
enter-plays =
    { $roll ->
        [true] Pulsa Intro para tirar.
       *[false] Pulsa Intro para hacerla.
    }
faces = Tira los dados y escribe lo que ha salido, por ejemplo `{ $faces }`.
faces-of-both = Tiran los dos. Escribe primero lo { $first-of }, por ejemplo `{ $faces }`.
faces-prompt = dados { $player-of }>
roll-alone =
    Escribe solo `{ word-roll }`, y yo tiro los dados. Para jugar con dados de verdad, usa
    --dice manual.
roll-misreported = Los dados no pueden salir así.
move-refused = `{ $text }` no vale.
move-ambiguous = `{ $text }` puede ser más de una jugada. ¿Cuál es?
move-numbers = Las jugadas van de la 1 a la { $count }.
moves-more = Hay { $count } más, que verás con `{ command-moves }`.
go-on-unfinished = La jugada está a medias.
go-on =
    { $opening } Sigue con { $ways }{ $more ->
        [true] { " " }u otras.
       *[false] { "." }
    }
go-on-or-stop = Con Intro juegas { $whole }, y con `{ command-undo }` vuelves a empezar la jugada.
go-on-or-restart = Con Intro vuelves a empezar la jugada.
afterwards =
    Escribe `{ command-again }` para otra partida, o `{ command-undo }`, `{ command-save }` o
    `{ command-quit }`.
player-wins =
    { $player-number ->
        [plural] ganan
       *[singular] gana
    } { $player-the }
match-won = El encuentro lo { player-wins }
match-level = El encuentro a { $target } va empatado
match-led =
    En el encuentro a { $target } { $player-number ->
        [plural] van
       *[singular] va
    } ganando { $player-the }
too-long =
    { $is_match ->
        [true] El encuentro
       *[false] La partida
    } no ha terminado tras { $limit } jugadas. Con --max-moves se permiten más
no-move-after-end = Ya no hay jugada que hacer. { $result }
not-text = Eso no era texto en UTF-8.
confirm = { $question } [s/N]
confirm-yes = s sí
page-more = -- Intro para seguir, q para dejarlo --

## Las órdenes. Cada nombre es una sola palabra.

help-moves =
    Escribe una jugada como sale en la lista, en mayúsculas o minúsculas y con `-`, `x` o un espacio
    entre sus partes, o por su número, como `#3`. El tabulador la completa.
command-moves = jugadas
command-moves-help = Ver las jugadas posibles, con sus números
command-hint = pista
command-hint-help = Preguntar qué jugaría la máquina
command-why = explicar
command-why-more = [JUGADA]
command-why-help = Explicar una jugada, o la que no ha valido
command-undo = deshacer
command-undo-help = Retirar tu última jugada, y su respuesta
command-redo = rehacer
command-redo-help = Volver a jugar lo que se deshizo
command-board = tablero
command-board-help = Dibujar el tablero
command-history = historial
command-history-help = Ver las jugadas hechas
command-position = posición
command-position-help = Escribir la posición como la lee --position
command-rules = reglas
command-rules-help = Leer las reglas del juego
command-level = nivel
command-level-more = [NIVEL]
command-level-help = Poner la máquina en fácil, medio o difícil
command-save = guardar
command-save-more = [ARCHIVO]
command-save-help = Guardar ahí la partida, ahora y tras cada jugada
command-resign = rendirse
command-resign-more = [PUNTOS]
command-resign-help = Abandonar. Con puntos, ceder una partida por tantos
command-again = revancha
command-again-help = Al acabar, cambiar de bando y jugar otra
command-help = ayuda
command-help-help = Ver esta lista
command-quit = salir
command-quit-help = Salir, igual que con Ctrl-C y Ctrl-D

command-alone = Escribe `{ $name }` sin nada más.
command-misspelt = `{ $word }` no es una jugada ni una orden. ¿Querías decir `{ $name }`?
command-unknown =
    `{ $word }` no es una jugada ni una orden. Escribe `{ command-help }` para ver qué puedes hacer.
again-too-soon = Esta partida no ha terminado. Para abandonarla, escribe `{ command-resign }`.
quit-unsaved = Las últimas jugadas no están guardadas. ¿Quieres salir de todos modos?
undone =
    { $count ->
        [0] No hay nada que deshacer.
       *[other] Se deshace: { $moves }
    }
redone =
    { $count ->
        [0] No hay nada que rehacer.
       *[other] Se rehace: { $moves }
    }
resign-usage =
    Escribe `{ command-resign }` sin más, o con los puntos que cedes, como `{ command-resign } 2`.
resign-match =
    Con `{ command-resign } { $least }` cedes una sola partida. ¿Abandonas todo el encuentro?
resign-no-such-score = Tal como va la partida, ningún final vale { $points }. Escribe { $ways }
hint = La máquina jugaría { $chosen }.
hint-win =
    { $moves ->
        [one] Con el mejor juego, la victoria es para { $player } en una jugada.
       *[other] Con el mejor juego, la victoria es para { $player } en { $moves } jugadas entre los dos bandos, si no llega antes un límite de jugadas.
    }
hint-draw = Con el mejor juego, es un empate.
why-usage = Escribe `{ command-why }` y una jugada, y verás qué reglas la permiten o la impiden.
history-empty = Aún no se ha jugado nada.
history-resigns =
    { $player-the } se { $player-number ->
        [plural] rinden
       *[singular] rinde
    }{ $points ->
        [0] { "" }
        [1] { " " }por un punto
       *[other] { " " }por { $points } puntos
    }
history-wins = { player-wins }
history-drawn = tablas
level-is =
    La máquina juega en el nivel { $level }.{ $chosen ->
        [true] { "" }
       *[false] { " " }Escribe `nivel fácil`, `nivel medio` o `nivel difícil`.
    }

## Guardar

save-usage = Di en qué archivo, como en `{ command-save } tarde.merels`.
save-done = Partida guardada en { $path }, adonde irá cada jugada.
save-failed = No puedo guardar la partida en `{ $path }`: { $cause }
save-elsewhere = { $cause }. Escribe `{ command-save } ARCHIVO` para guardarla en otro sitio.
save-overwrite = `{ $path }` ya existe. ¿Lo reemplazo?
save-left =
    `{ $path }` ya existe, y se queda como está{ $asked ->
        [true] { "" }
       *[false] { "." } Con --resume sigues esa partida, y con --force dejas que --save la reemplace
    }
save-beside = { $old } se queda como está. Desde ahora la partida se guarda en { $new }
save-kept = Esta partida se guarda en { $path }
save-not-kept =
    No puedo conservar esta partida: { $cause }. Escribe `{ command-save } ARCHIVO` para guardarla.
save-none-kept = No hay ninguna partida conservada. Indica una, como en --resume partida.merels
save-moved = Algo ha cambiado { $old }, así que ahora la partida se guarda en { $new }
save-behind = No se han podido guardar las últimas jugadas en { $path }
save-finished = Para volver a ver la partida: merels replay { $path }
save-unfinished = Partida guardada. Para seguir: merels play --resume { $path }

## Repasar una partida

replay-game = Partida { $number }: { $summary }
replay-moves =
    { $count ->
        [1] una jugada válida
       *[other] { $count } jugadas válidas
    }
replay-unfinished = Sin terminar.
replay-stated = El archivo da { $result }.
replay-error = Error en la línea { $line }: { $message }.
replay-score = Marcador: { $scores }.
replay-total =
    { $faulty ->
        [0] { $games } partidas, todas válidas.
       *[other] { $games } partidas: { $legal } sin errores, y { $faulty } con alguno.
    }
review-heading =
    { $count ->
        [0] Ninguna jugada parece mucho peor que la de la máquina.
       *[other] Las peores jugadas, si ganar vale 1 y perder -1:
    }
review-mistake =
    { $certainty ->
        [proved] { $number }. { $player }: { $played }. Es mejor { $better }, por { $loss }.
       *[estimated] { $number }. { $player }: { $played }. Parece mejor { $better }, por cerca de { $loss }.
    }
replay-start = El principio
replay-step = { $number } de { $count }. { $event }
replay-prompt = Intro: seguir, b: atrás, un número: esa jugada, g: otra partida, q: salir>
