import type { JSX } from "preact";

import { Card, Page } from "../components/layout";
import { PagedTable } from "../components/table";
import { usePaged } from "../lib/hooks";
import { said, say } from "../lib/language";

export function ProblemsPage(): JSX.Element {
  const problems = usePaged<{ title: string; operator: string }>("/problems");
  return (
    <Page title={say("Problems", "题目")}>
      <Card>
        <PagedTable
          list={problems}
          columns={[
            { heading: say("Problem", "题目"), cell: (problem) => said(problem, "title") },
            { heading: say("Operator", "算子"), cell: (problem) => problem.operator },
          ]}
        />
      </Card>
    </Page>
  );
}
