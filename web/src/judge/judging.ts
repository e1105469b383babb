// The long jobs of one workshop. They go on while another panel is open.

import { computed, effect, signal, untracked } from "@preact/signals";
import type { Offer, View, Worth } from "../../generated/types.ts";
import type { Workshop } from "../app/workshop.ts";
import type { Badge } from "../play/Board.tsx";
import { isSame } from "../play/places.ts";
import { say } from "../ui/words.ts";
import { Job } from "./job.ts";

export function worthInWords({ tableau }: View, { winner, plies }: Worth): string {
  const player = tableau.players[winner ?? -1]?.word;
  return player ? say("worth-win", { player, moves: plies ?? 0 }) : say("worth-draw");
}

export const toneOf = ({ turn }: View, { winner }: Worth) =>
  winner === null ? "draw" : winner === turn ? "win" : "loss";

const isSamePick = (one: Offer, other?: Offer) =>
  one.pick.text === other?.pick.text && one.pick.role === other.pick.role;

export class Judging {
  readonly playtest = new Job("playtest");
  readonly review = new Job("review");
  readonly solve = new Job("solve");
  readonly diff = new Job("diff");
  /** Whether each position that comes into view is solved. */
  readonly isSolving = signal(false);
  /** At each place that the move can go on with, the best that it can come to. */
  readonly badges;
  readonly #stops;

  constructor({ table }: Workshop) {
    this.badges = computed(() => {
      const [view, badges] = [table.view, [] as Badge[]];
      const made = view?.making.picks ?? [];
      for (const [move, worth] of (view && this.solve.state.value.reply?.moves) ?? []) {
        const rest = move.picks.slice(made.length);
        const location = rest.find((it) => it.location && "site" in it.location)?.location;
        const fits = made.every((pick, index) => isSamePick(pick, move.picks[index]));
        if (!view || !location || !fits || badges.some((it) => isSame(it.location, location)))
          continue;
        const tone = toneOf(view, worth);
        const text = say(`badge-${tone}`, { moves: worth.plies ?? 0 });
        badges.push({ location, tone, text, words: worthInWords(view, worth) });
      }
      return badges;
    });
    const rules = computed(() =>
      JSON.stringify([table.playing.value.source.files, table.settings]),
    );
    // A game that follows another in a match has the same record.
    const position = computed(() => table.view?.position);
    const record = computed(() => table.playing.value.record);
    this.#stops = [
      effect(() => {
        rules.value;
        record.value;
        this.review.clear();
      }),
      effect(() => {
        rules.value;
        this.playtest.clear();
        this.diff.clear();
      }),
      effect(() => {
        const request = { playing: table.playing.value, at: table.at.value };
        const isWanted =
          this.isSolving.value && position.value && !untracked(() => table.view?.result);
        if (isWanted) this.solve.start(request);
        else this.solve.clear();
      }),
    ];
  }

  close(): void {
    for (const stop of this.#stops) stop();
    for (const job of [this.playtest, this.review, this.solve, this.diff]) job.clear();
  }
}
