import type { Player, Progress } from "../../generated/types.ts";
import { sourceOf, type Workshop } from "../app/workshop.ts";
import { download } from "../keep/bytes.ts";
import { stemOf } from "../keep/drafts.ts";
import { TWO_PEOPLE, USUAL_OPENING } from "../play/table.ts";
import { Button } from "../ui/Icon.tsx";
import { complain } from "../ui/notices.tsx";
import { Paper } from "../ui/Paper.tsx";
import { capitalised, say } from "../ui/words.ts";
import { type Judging, toneOf, worthInWords } from "./judging.ts";

type Props = { workshop: Workshop; judging: Judging };
type Work = { state: { progress?: Progress; failure?: string }; unit: string; cancel(): void };

function Working({ state: { progress, failure }, unit, cancel }: Work) {
  if (failure) {
    return (
      <p class="remark" role="alert">
        {capitalised(failure)}
      </p>
    );
  }
  if (!progress) return null;
  const { done, total } = progress;
  return (
    <div class="working">
      <progress aria-label={say("working")} {...(total ? { value: done, max: total } : {})} />
      <span class="quiet">{say(`count-${unit}`, { count: done })}</span>
      <Button onClick={cancel}>{say("cancel")}</Button>
    </div>
  );
}

function Playtest({ workshop: { table }, judging: { playtest } }: Props) {
  const state = playtest.state.value;
  const start = (event: SubmitEvent) => {
    event.preventDefault();
    const form = new FormData(event.target as HTMLFormElement);
    const [games, seed] = [Number(form.get("games")), Number(form.get("seed"))];
    playtest.start({
      playing: table.playing.value,
      games,
      seed,
      player: form.get("player") as Player,
    });
  };
  const name = `${stemOf(table.playing.value.source.name)}-playtest.html`;
  return (
    <section>
      <h2>{say("playtest")}</h2>
      <p class="quiet">{say("playtest-help")}</p>
      <form class="buttons" onSubmit={start}>
        <label class="field">
          {say("playtest-games")}
          <input type="number" name="games" defaultValue={1000} min={1} max={1e9} required />
        </label>
        <label class="field">
          {say("players")}
          <select name="player">
            <option value="random">{say("choice-random")}</option>
            <option value="computer">{say("choice-computer")}</option>
          </select>
        </label>
        <label class="field">
          {say("playtest-seed")}
          <input type="number" name="seed" defaultValue={1} min={0} max={1e9} required />
        </label>
        <button type="submit" class="main">
          {say("playtest-start")}
        </button>
        {state.reply && (
          <Button icon="save" onClick={() => download(name, state.reply ?? "")}>
            {say("download")}
          </Button>
        )}
      </form>
      <Working state={state} unit="games" cancel={() => playtest.clear()} />
      {state.reply && <Paper html={state.reply} title={say("playtest")} />}
    </section>
  );
}

function Review({ workshop: { table }, judging: { review } }: Props) {
  const state = review.state.value;
  return (
    <section>
      <h2>{say("review")}</h2>
      <p class="quiet">{say("review-help")}</p>
      {!state.progress && !state.reply && (
        <Button
          kind="main"
          disabled={!table.view?.history.length}
          onClick={() => review.start(table.playing.value)}
        >
          {say("review-start")}
        </Button>
      )}
      <Working state={state} unit="lines" cancel={() => review.clear()} />
      {state.reply && <p role="status">{say("review-result", { count: state.reply.length })}</p>}
      {state.reply && (
        <ul class="mistakes">
          {state.reply.map(({ number, sentence }) => (
            <li key={number}>
              {sentence}{" "}
              <Button kind="link" onClick={() => table.browse(() => number - 1)}>
                {say("open-position")}
              </Button>
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}

function Solve({ workshop: { table }, judging: { solve, isSolving } }: Props) {
  const [state, view] = [solve.state.value, table.view];
  const [solved, hasDice] = [state.reply, table.about.value?.has_dice];
  const toggle = () => (isSolving.value = !isSolving.value);
  return (
    <section>
      <h2>{say("solve")}</h2>
      <p class="quiet">{say(hasDice ? "solve-dice" : "solve-help")}</p>
      {!hasDice && !state.progress && (
        <Button kind={isSolving.value ? undefined : "main"} onClick={toggle}>
          {say(isSolving.value ? "solve-stop" : "solve-start")}
        </Button>
      )}
      <Working state={state} unit="positions" cancel={toggle} />
      {solved && view && (
        <>
          <p role="status">
            <b>{say("solve-result", { worth: worthInWords(view, solved.worth) })}</b>{" "}
            {say("solve-size", { count: solved.positions })}{" "}
            {solved.set_aside.length > 0 &&
              say("solve-set-aside", { rules: solved.set_aside.join(", ") })}
          </p>
          <ul class="values">
            {solved.moves.map(([move, worth]) => (
              <li key={move.id} class={toneOf(view, worth)}>
                <Button
                  kind="link"
                  disabled={view.due !== "person"}
                  onClick={() => table.play(move)}
                >
                  {move.label}
                </Button>
                {worthInWords(view, worth)}
              </li>
            ))}
          </ul>
        </>
      )}
    </section>
  );
}

function Difference({ workshop, judging: { diff } }: Props) {
  const [state, { table, parent }] = [diff.state.value, workshop];
  const moves = state.reply?.moves?.join(", ");
  const open = () =>
    table.begin({ ...USUAL_OPENING, moves: moves ?? "" }, TWO_PEOPLE, false).catch(complain);
  const tone = (line: string) => ({ "-": "removed", "+": "added" })[line.charAt(0)];
  return (
    <section>
      <h2>{say("diff")}</h2>
      <p class="quiet">
        {parent ? say("diff-help", { parent: parent.name }) : say("diff-no-parent")}
      </p>
      {parent && !state.progress && (
        <Button
          kind="main"
          onClick={() =>
            diff.start({ before: sourceOf(parent), after: table.playing.value.source })
          }
        >
          {say("diff-start")}
        </Button>
      )}
      <Working state={state} unit="moves" cancel={() => diff.clear()} />
      {state.reply && (
        <>
          <p role="status">
            <b>{say(`diff-${state.reply.verdict}`)}</b>{" "}
            {moves !== undefined && (
              <Button kind="link" onClick={open}>
                {say("open-position")}
              </Button>
            )}
          </p>
          <pre lang="en">
            {state.reply.text.split("\n").map((line, index) => (
              <span key={index} class={tone(line)}>{`${line}\n`}</span>
            ))}
          </pre>
        </>
      )}
    </section>
  );
}

export function Judge(props: Props) {
  return (
    <div class="judge">
      <Review {...props} />
      <Solve {...props} />
      <Difference {...props} />
      <Playtest {...props} />
    </div>
  );
}
