import "./styles/theme.css";
import "./styles/layout.css";
import "./styles/controls.css";
import "./styles/job.css";
import "./styles/markdown.css";
import "./styles/workspace.css";
import "./styles/staff.css";

import { render } from "preact";

import { App } from "./app";
import { followLinks } from "./lib/router";
import { resumeSession } from "./lib/session";
import { ROUTES } from "./routes";

async function start(root: HTMLElement): Promise<void> {
  followLinks(ROUTES);
  try {
    if (root.dataset.signedIn === "true") await resumeSession();
  } finally {
    render(<App />, root);
  }
}

void start(document.getElementById("app")!);
