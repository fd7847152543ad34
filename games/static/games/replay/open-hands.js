// One table's screen: each deal with open hands, once the players have finished it.

import { pageData } from "../../site/dom.js";
import { Screen } from "./screen.js";

new Screen().show(pageData("table-data"));
