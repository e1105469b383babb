// One set of rules that is open: its text, its game in progress, and how both are kept.

import { computed, effect, signal, untracked } from "@preact/signals";
import type { RuleFile, Source } from "../../generated/types.ts";
import { newDraft, type Rules, rulesOf, rulesOfDraft } from "../keep/drafts.ts";
import { pack, unpack } from "../keep/link.ts";
import { all, type Draft, Slot } from "../keep/store.ts";
import { Table, TWO_PEOPLE, USUAL_OPENING, USUAL_SEATS } from "../play/table.ts";
import { complain, messageOf, tell } from "../ui/notices.tsx";
import { language, say } from "../ui/words.ts";
import { fragmentOf, type Luggage, type Route } from "./route.ts";
import { shipped } from "./shipped.ts";

export const PANELS = ["game", "rules", "write", "judge"];

/** A place in a file for the editor to show: a line from 1, or some bytes. */
export type Sight = { file: string; line?: number; range?: { start: number; end: number } };

export const sourceOf = ({ name, files }: Rules): Source => ({
  name,
  files,
  language: language.value,
});

export class Workshop {
  readonly table: Table;
  readonly panel;
  /** Absent until the author changes a shipped game or a stranger's. */
  readonly draft = signal<Draft | null>(null);
  /** The rules as they are written, right or wrong. */
  readonly written = computed(() => {
    const draft = this.draft.value;
    return draft ? untracked(() => rulesOfDraft(draft, draft.text)) : this.#given;
  });
  /** Why there is no game to play. */
  readonly failure = signal<string | null>(null);
  readonly sight = signal<Sight | null>(null);
  /** The set of sites that the editor points at. */
  readonly lit = signal<{ text: string; sites: number[] } | null>(null);

  readonly #given: Rules;
  readonly #closing = new AbortController();
  #isShown = false;
  #stops: (() => void)[] = [];
  #address: Route;
  #draftSlot?: Slot<"draft">;
  #gameSlot?: Slot<"game">;

  private constructor(rules: Rules, address: Route, panel?: string) {
    this.#given = rules;
    this.#address = address;
    this.panel = signal(PANELS.find((it) => it === panel) ?? "game");
    this.table = new Table(sourceOf(rules));
    this.table.onChange = (record) => this.#keepGame(record);
    this.table.onNewGame = () => {
      this.#gameSlot = undefined;
      this.#showAddress();
    };
  }

  /** It fails if the route names no rules. Rules with errors still open, to be mended. */
  static async open(route: Route, luggage?: Luggage): Promise<Workshop> {
    let workshop: Workshop;
    if (route.draft !== undefined) {
      const slot = new Slot("draft", route.draft);
      if (!slot.value) throw new Error(say("draft-missing"));
      const rules = rulesOfDraft(slot.value, slot.value.good ?? slot.value.text);
      workshop = new Workshop(rules, {}, route.panel);
      workshop.#takeDraft(slot);
    } else if (route.link !== undefined) {
      const { record, ...rules } = await unpack(route.link);
      luggage ??= record ? { record, isSeated: true } : undefined;
      workshop = new Workshop(rules, { link: route.link }, route.panel);
    } else {
      workshop = new Workshop(shipped(route.game ?? ""), { game: route.game }, route.panel);
    }
    await workshop.#seat(route.table, luggage).catch((error) => {
      workshop.close();
      throw error;
    });
    return workshop;
  }

  /** The game's own file as it is written, unless it is a built-in game that has yet to load. */
  get file(): RuleFile | undefined {
    const { name, files } = this.written.value;
    return files.find((it) => it.name === name) ?? this.table.about.value?.files[0];
  }

  /** Keeps the address and the language up to date, until it is closed. */
  show(): void {
    this.#isShown = true;
    this.#stops = [
      effect(() => this.#showAddress()),
      effect(() => {
        const { source } = this.table.playing.peek();
        if (source.language !== language.value) this.#play(source);
      }),
    ];
  }

  close(): void {
    this.#isShown = false;
    for (const stop of this.#stops) stop();
    this.#closing.abort();
    this.table.close();
  }

  see(sight: Sight): void {
    this.panel.value = "write";
    this.sight.value = sight;
  }

  /** The first change to rules that are not the author's makes a draft of them. */
  edit(text: string): void {
    const file = this.file;
    if (!this.#draftSlot && file) {
      const files = this.#given.files.filter((it) => it.name !== file.name);
      const origin = this.#address.game ?? null;
      this.#takeDraft(newDraft({ name: file.name, text, good: file.text, files, origin }));
      // The game goes on here, and also stays as it was under the rules that were copied.
      if (this.#gameSlot) {
        this.#gameSlot = undefined;
        this.#keepGame(this.table.playing.value.record);
      }
      this.#showAddress();
      tell(say("draft-made", { name: this.draft.value?.name ?? "" }));
    } else {
      this.changeDraft({ text });
    }
  }

  changeDraft(change: Partial<Draft>): void {
    if (!this.draft.value) return;
    this.draft.value = { ...this.draft.value, ...change };
    this.#draftSlot?.save(this.draft.value);
  }

  get draftId(): string | undefined {
    return this.#draftSlot?.id;
  }

  /** Plays by rules that were written, and have been found to load. */
  accept(rules: Rules): void {
    const text = rules.files[0]?.text;
    const isOwnEdit = text === this.draft.value?.text && text !== this.draft.value?.good;
    if (text !== undefined && isOwnEdit) this.changeDraft({ good: text });
    const { name, files } = this.table.playing.value.source;
    if (JSON.stringify({ name, files }) !== JSON.stringify(rules)) this.#play(rules);
  }

  /** The rules that these were copied from, or else those that they extend. */
  get parent(): Rules | undefined {
    const [origin, name] = [this.draft.value?.origin, this.table.about.value?.parent];
    const { files } = this.table.playing.value.source;
    const file = files.find((it) => it.name === name);
    if (origin) return shipped(origin);
    return file ? rulesOf(file, files) : name ? { name, files: [] } : undefined;
  }

  /** A link to the rules that are being played, with a record of a game under them. */
  async link(record?: string): Promise<string> {
    const { name, files } = this.table.playing.value.source;
    return new URL(fragmentOf({ link: await pack({ name, files, record }) }), location.href).href;
  }

  #play(rules: Rules): void {
    const changed = this.table.changeRules(sourceOf(rules));
    changed.then(
      () => (this.failure.value = null),
      (error) => {
        if (this.table.view) complain(error);
        else this.failure.value = messageOf(error);
      },
    );
  }

  async #seat(id: string | undefined, luggage?: Luggage): Promise<void> {
    const address = fragmentOf(this.#address);
    const latest = luggage ? undefined : all("game").find((it) => it.value.address === address);
    const slot = new Slot("game", id ?? latest?.id);
    let trouble: unknown;
    try {
      if (slot.value) {
        await this.table.open(slot.value.record);
        const isStale = id === undefined && this.table.view?.due === "nothing";
        if (!isStale) return this.#takeGame(slot);
      } else if (luggage) {
        return await this.table.adopt(luggage.record, luggage.isSeated ? undefined : TWO_PEOPLE);
      }
    } catch (error) {
      trouble = error;
    }
    try {
      await this.table.begin(USUAL_OPENING, USUAL_SEATS, false);
      if (trouble) complain(trouble);
    } catch (error) {
      if (!this.file) throw error;
      this.failure.value = messageOf(error);
      this.panel.value = "write";
    }
  }

  #takeDraft(slot: Slot<"draft">): void {
    this.#draftSlot = slot;
    this.#address = { draft: slot.id };
    this.draft.value = slot.value ?? null;
    slot.watch((draft) => (this.draft.value = draft), this.#closing.signal);
  }

  #takeGame(slot: Slot<"game">): void {
    this.#gameSlot = slot;
    const follow = ({ record }: { record: string }) => {
      if (this.#gameSlot === slot) this.table.open(record, true).catch(complain);
    };
    slot.watch(follow, this.#closing.signal);
  }

  #keepGame(record: string): void {
    if (!this.#gameSlot) this.#takeGame(new Slot("game"));
    const title = this.table.about.value?.title ?? "";
    this.#gameSlot?.save({ address: fragmentOf(this.#address), title, record });
    this.#showAddress();
  }

  #showAddress(): void {
    const panel = this.panel.value === "game" ? undefined : this.panel.value;
    const fragment = fragmentOf({ ...this.#address, table: this.#gameSlot?.id, panel });
    if (this.#isShown && fragment !== location.hash) history.replaceState(null, "", fragment);
  }
}
