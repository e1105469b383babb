import { render } from "preact";
import { App } from "./app/App.tsx";
import { WEIGHTS } from "./app/weights.ts";
import { compileEngine } from "./engine/client.ts";
import { fetchEngine } from "./keep/single.ts";
import { messageOf } from "./ui/notices.tsx";
import { say } from "./ui/words.ts";
import "./ui/page.css";
import "./play/play.css";
import "./app/app.css";

const show = (isReady: boolean, failure?: string) =>
  render(<App {...{ isReady, failure }} />, document.body);

show(false);
fetchEngine()
  .then((bytes) => compileEngine(bytes, WEIGHTS))
  .then(
    () => show(true),
    (error) => show(false, say("engine-missing", { why: messageOf(error) })),
  );
