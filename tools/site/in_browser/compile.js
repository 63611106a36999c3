// node compile.js PYODIDE FOLDER: compile FOLDER/source.zip into FOLDER/compiled.zip.
const fs = require("fs");
const path = require("path");
const [home, folder] = process.argv.slice(2);

const COMPILE = `
import importlib.util, marshal, warnings, zipfile

warnings.simplefilter("ignore")
header = importlib.util.MAGIC_NUMBER + bytes(12)
with zipfile.ZipFile("source.zip") as source, zipfile.ZipFile("compiled.zip", "w") as compiled:
    for name in source.namelist():
        content = source.read(name)
        if name.endswith(".py"):
            code = compile(content, name.partition("/")[2], "exec", dont_inherit=True)
            name, content = name + "c", header + marshal.dumps(code)
        compiled.writestr(name, content)
`;

require(path.join(home, "pyodide.js")).loadPyodide({indexURL: home + "/"}).then(pyodide => {
  pyodide.FS.writeFile("source.zip", fs.readFileSync(path.join(folder, "source.zip")));
  pyodide.runPython(COMPILE);
  fs.writeFileSync(path.join(folder, "compiled.zip"), pyodide.FS.readFile("compiled.zip"));
});
