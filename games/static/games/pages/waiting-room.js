// A seated player adds to the first shuffle from here: a slow phone would reach the table too late for it.

import { pageData } from "../../site/dom.js";
import { Shuffler } from "../table/link/shuffle.js";
import { Table } from "../table/link/table.js";
import { tableMemory } from "../table/storage.js";

const { state } = pageData("table-data");
new Shuffler(new Table(state), tableMemory(state)).contribute();
