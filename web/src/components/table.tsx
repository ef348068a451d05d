import type { ComponentChildren, JSX } from "preact";

import type { Paged } from "../lib/hooks";
import { say } from "../lib/language";
import { Loaded } from "./status";

export interface Column<Row> {
  heading: string;
  cell: (row: Row) => ComponentChildren;
  /** A number is set to the right. Prose may wrap. */
  kind?: "number" | "prose";
}

interface Shape<Row> {
  columns: Column<Row>[];
  /** What stands in place of a table without rows. */
  empty?: ComponentChildren;
}

export function Table<Row>({ rows, columns, empty }: Shape<Row> & { rows: Row[] }): JSX.Element {
  if (rows.length === 0) return <p class="empty">{empty ?? say("Nothing yet.", "暂无内容。")}</p>;
  return (
    <div class="table stacks">
      <table>
        <thead>
          <tr>
            {columns.map(({ heading, kind }) => (
              <th scope="col" class={kind}>
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr>
              {columns.map(({ heading, cell, kind }) => (
                <td class={kind} data-heading={heading}>
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function PagedTable<Row>({
  list,
  ...shape
}: Shape<Row> & { list: Paged<Row> }): JSX.Element {
  return (
    <>
      <Loaded resource={list}>{({ items }) => <Table rows={items} {...shape} />}</Loaded>
      {(list.previous ?? list.next) && (
        <div class="row end">
          <button disabled={!list.previous} onClick={list.previous}>
            {say("Previous", "上一页")}
          </button>
          <button disabled={!list.next} onClick={list.next}>
            {say("Next", "下一页")}
          </button>
        </div>
      )}
    </>
  );
}
