// Run a Python script in Pyodide, with a wheel on sys.path:  node pyodide.mjs WHEEL SCRIPT
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [wheel, script] = process.argv.slice(2);
const pyodide = await loadPyodide();
pyodide.FS.writeFile("/regress.whl", readFileSync(wheel));
pyodide.runPython("import sys; sys.path.insert(0, '/regress.whl'); sys.argv[1:] = []");
console.error(pyodide.runPython("f'Python {sys.version.split()[0]} on {sys.platform}'"));
try {
  pyodide.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(error.message); // Node itself would print all of Pyodide's minified source
  process.exitCode = 1;
}
