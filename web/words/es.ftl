language-name = Español

## En todas partes

language = Idioma
theme = Claro u oscuro
all-games = Todos los juegos
loading = Cargando…
working = Trabajando
close = Cerrar
cancel = Cancelar
start = Empezar
notices = Avisos
line = Línea { $line }
cannot-open = No se puede abrir
engine-missing = No se ha podido arrancar el motor: { $why }
engine-runaway = Estas reglas tardaban demasiado, así que se ha reiniciado el motor. No se ha perdido nada.
engine-crashed = El motor ha fallado con estas reglas, quizá por falta de memoria, y se ha reiniciado. No se ha perdido nada.

## La galería

welcome = Cambia una regla y juega
welcome-help = Cada juego es un archivo breve que se lee como el folleto de la caja. Juega a uno, o hazlo tuyo. Todo se queda en tu navegador.
search = Busca un juego
search-nothing = Ningún juego coincide.
examples = Más juegos y variantes (en inglés)
write-game = Escribir un juego
make-variant = Crear variante
title = Título
game-title = Mi juego
variant-title = { $title } a mi manera
kept-game = Tus partidas
kept-draft = Tus borradores
delete = Borrar
delete-named = Borrar { $name }
delete-help = No se podrá recuperar.

## El tablero

stage = La partida en curso
board = El tablero. Las flechas lo recorren, N va al siguiente sitio que se puede elegir, Intro elige y Escape vuelve atrás.
spot-empty = libre
spot-pieces = { $count ->
        [1] { $piece } ({ $player })
       *[other] { $piece } ({ $player }) × { $count }
    }
spot-neutral = { $piece } × { $count }
role-from = se puede mover
role-to = se puede ir aquí
role-over = se puede saltar
role-taken = se puede capturar
role-kind = se puede elegir
role-other = se puede elegir
role-word = se puede elegir
mark-left = la última jugada salió de aquí
mark-arrived = la última jugada llegó aquí
mark-taken = la última jugada capturó aquí
seat-human = tú
seat-random = al azar
seat-computer = ordenador, { $level ->
        [easy] fácil
        [medium] medio
       *[hard] difícil
    }
status-turn = Turno: { $player }.
status-thinking = Turno: { $player }. Pensando…
status-earlier = Un momento anterior de la partida.
status-fault = Las reglas fallan aquí. { $fault }
several-ways = Eso se puede hacer de varias maneras, o le falta un paso. Hazlo paso a paso.
unclear = ¿Qué quieres hacer?
end-move = Terminar la jugada
back = Atrás
next-game = Siguiente partida
go-on = Seguir
pause = Pausa
play-from-here = Jugar desde aquí
see-rule = Ver la regla
undo = Deshacer
hint = Pista
hint-thinking = Pensando…
hint-is = Pista: { $move }
step-first = Primera posición
step-previous = Un paso atrás
step-next = Un paso adelante
step-last = Última posición
turn-board = Girar el tablero
game-cut = Con estas reglas la partida solo llega hasta aquí. El resto se guarda hasta que muevas. { $why }
game-restarted = La partida no puede seguir con estas reglas, así que ha empezado otra. { $why }
no-good-rules = Con estas reglas aún no se puede jugar.

## Entre jugadas

panels = Junto al tablero
tab-game = Partida
tab-rules = Folleto
tab-write = Escribir
tab-judge = Valorar
history = Jugadas
history-empty = Aún no hay jugadas.
type-move = O escribe una jugada
new-game = Nueva partida
players = Jugadores
level = Nivel del ordenador
options = Opciones
choice-human = Una persona
choice-computer = El ordenador
choice-random = Al azar
choice-easy = Fácil
choice-medium = Medio
choice-hard = Difícil
resign = Abandonar
resign-game = Dar esta partida por perdida
resign-for = Ceder { $points ->
        [1] 1 punto
       *[other] { $points } puntos
    }
print = Imprimir
set-up = Montar una posición
palette = Lo que hace un clic
take-away = Quitar una ficha
to-play = A quién le toca
position-text = La posición como texto, o un FEN o un ID de backgammon
clear-board = Vaciar el tablero
usual-start = Posición inicial

## Escribir

editor = El archivo de reglas
file = El archivo a la vista
file-name = Nombre del archivo
read-only = { $name } (solo lectura)
format = Dar formato
definition = Ir a la definición
no-definition = Pon el cursor en un nombre definido en este archivo o en el que extiende.
add-example = Añadir como ejemplo
example-title = Di qué muestra esta posición
rename = Renombrar
lit = { $set }: { $count ->
        [0] ningún sitio
       *[other] { $sites }
    }
lit-help = Señala un conjunto de sitios para iluminarlo en el tablero.
problems = Resultado de la comprobación
severity-error = Error
severity-warning = Aviso
severity-note = Nota
explain = Explicar
open-position = Ver en el tablero
check-broken = El archivo tiene errores.
check-broken-playable = El archivo tiene errores, así que el tablero sigue con las últimas reglas válidas.
check-playing = El archivo se lee bien. Probándolo en juego…
check-found = { $count ->
        [0] No se ha encontrado nada mal.
        [1] Se ha encontrado una cosa.
       *[other] Se han encontrado { $count } cosas.
    } { $examples ->
        [0] No tiene ejemplos.
        [1] Se ha probado un ejemplo.
       *[other] Se han probado { $examples } ejemplos.
    }
check-exhaustive = Se han probado las { $positions } posiciones.
check-sampled = Se han jugado { $games } partidas al azar.

## Valorar

review = Peores jugadas
review-help = La máquina repasa la partida y señala las jugadas que le parecen claramente peores que las suyas.
review-start = Analizar la partida
review-result =
    { $count ->
        [0] Ninguna jugada parece mucho peor que la de la máquina.
       *[other] Aquí ganar vale 1 y perder -1.
    }
solve = Resolver
solve-help = Halla el valor de cada jugada con juego perfecto y lo muestra en el tablero. Sirve para juegos pequeños y finales.
solve-dice = Los juegos con dados solo se resuelven en la línea de órdenes, con merels solve.
solve-start = Mostrar los valores
solve-stop = Ocultar los valores
solve-result = Con juego perfecto: { $worth }.
solve-size = Tiene { $count } posiciones, y jugar sin fin cuenta como empate.
solve-set-aside = No se tienen en cuenta estas reglas sobre la historia de la partida: { $rules }.
worth-draw = empate
worth-win = victoria ({ $player }) en { $moves ->
        [1] 1 jugada
       *[other] { $moves } jugadas
    }
badge-win = G{ $moves }
badge-loss = P{ $moves }
badge-draw = =
diff = Diferencia con el original
diff-help = Compara estas reglas con { $parent }, por escrito y en juego.
diff-no-parent = Estas reglas no extienden otro juego.
diff-start = Comparar
diff-different = Se juegan de forma distinta.
diff-proved = Se juegan igual. Está demostrado.
diff-sampled = No se ha encontrado diferencia en juego, pero puede haberla.
playtest = Partidas de prueba
playtest-help = Juega muchas partidas con las opciones actuales, para ver quién gana, cómo y cuándo.
playtest-games = Partidas
playtest-seed = Semilla
playtest-start = Jugarlas
count-games = Partidas: { $count }
count-positions = Posiciones: { $count }
count-lines = Jugadas y tiradas: { $count }
count-moves = Jugadas probadas: { $count }

## Guardar y compartir

open-file = Abrir un archivo
file-too-large = { $name } ocupa más de { $most } MB. Se puede leer con la línea de órdenes.
games-left-out = { $count ->
        [1] Una partida no se puede abrir.
       *[other] { $count } partidas no se pueden abrir.
    }
games-first = Estas son las primeras { $count } partidas.
share = Compartir y guardar
share-last-good = El archivo tiene errores, así que los enlaces y la página llevan las últimas reglas válidas.
link-game = Un enlace a estas reglas y esta posición
link-rules = Un enlace solo a las reglas
link-damaged = El enlace está dañado o cortado. Pide que te lo manden otra vez.
link-newer = El enlace se hizo con una versión posterior de esta página.
copy = Copiar
copied = Copiado
download = Descargar
save-merels = Registro de la partida
save-pdn = PDN
save-mat = Texto del match (.mat)
save-rules = Archivo de reglas
save-page = Página para jugar
save-page-help = La página para jugar es un solo archivo HTML que no necesita ningún otro, para tu propia web.
draft-made = Tus cambios van a un borrador nuevo, { $name }.
draft-missing = Ese borrador no está en este navegador. Para mandar uno a alguien, usa «Compartir y guardar».
store-full = El almacenamiento del navegador está lleno, así que tus últimos cambios no se han guardado. Descárgalos, o borra algún borrador o partida.
store-forbidden = Este navegador no deja que la página guarde nada. Descarga lo que quieras conservar antes de cerrarla.
store-both-kept = Otra pestaña ha cambiado esto a la vez. Las dos versiones se guardan en «Todos los juegos».
store-unreadable = { $count ->
        [1] Hay uno más, dañado o de una versión posterior, que se deja
       *[other] Hay { $count } más, dañados o de una versión posterior, que se dejan
    } sin tocar.
