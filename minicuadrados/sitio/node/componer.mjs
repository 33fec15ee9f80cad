// Cambia cada [LaTeX, ¿va aparte?] de formulas.json por su {html, error}.
import fs from "node:fs";
import { componer } from "./formulas.mjs";
import katex from "./katex.cjs";

const formulas = JSON.parse(fs.readFileSync("formulas.json"));
fs.writeFileSync("formulas.json", JSON.stringify(formulas.map((formula) => componer(katex, ...formula))));
