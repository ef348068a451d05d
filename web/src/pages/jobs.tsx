import type { JSX } from "preact";

import { JobTable } from "../components/job-table";
import { Card, Page } from "../components/layout";
import { say } from "../lib/language";

export function JobsPage(): JSX.Element {
  const submit = (
    <a class="button primary" href="/submit">
      {say("Submit a project", "提交工程")}
    </a>
  );
  return (
    <Page title={say("Jobs", "作业")} actions={submit}>
      <Card>
        <JobTable />
      </Card>
    </Page>
  );
}
