// Small packages in each outside layout. The answer is always twice the input.

/** It gives the output's second word as the outcome, if the first is right. */
const CMS_CHECKER = `const [input, , output] = process.argv.slice(2).map((path) => require('fs').readFileSync(path, 'utf8'));
const [word, outcome = 1] = output.trim().split(' ');
console.log(Number(word) === 2 * input ? outcome : 0);`;
const SOLVER = "console.log(2 * require('fs').readFileSync(0, 'utf8'))";
const GENERATOR = 'console.log(process.argv[2])';

export const TPS = {
  'problem.json': '{"name": "twice", "title": "Twice", "type": "OutputOnly"}',
  'subtasks.json': '{"subtasks": {"small": {"index": 1, "score": 40}, "large": {"index": 2, "score": 60}}}',
  'solutions.json': '{"best.js": {"verdict": "model_solution"}}',
  'gen/data': '# Tests\n@subtask small\nmanual one.in\n\n@subtask large\n@include small\necho 20\n',
  'gen/manual/one.in': '1\n',
  'gen/echo.js': GENERATOR,
  'solution/best.js': SOLVER,
  'checker/checker.js': CMS_CHECKER,
  'statement/index.md': 'Double it.',
  'public/examples/01.in': '5\n',
  'public/examples/01.out': '10\n',
};

export const TPS_EXPORT = {
  'problem.json': '{"code": "twice", "name": "Twice", "task_type": "OutputOnly"}',
  'subtasks/01-all.json': '{"score": 100, "testcases": ["01", "02"]}',
  'tests/01.in': '1\n',
  'tests/01.out': '2\n',
  'tests/02.in': '2\n',
  'tests/02.out': '4\n',
};

export const ITALIAN = {
  'task.yaml': 'name: twice\ntitle: Doppio\noutput_only: True\n',
  'gen/GEN': '# ST: 30\n1 # small\n#COPY: gen/own.txt\n#ST: 70\n3\n',
  'gen/own.txt': '2\n',
  'gen/generatore.js': GENERATOR,
  'sol/soluzione.js': SOLVER,
  'cor/correttore.js': CMS_CHECKER,
  'testo/italian.tex': String.raw`Raddoppia. \InputFile Un numero.`,
  'testo/english.tex': 'Double it.',
  'att/hint.txt': 'Add it to itself.',
};

export const TERRY = {
  'task.yaml': 'name: twice\ndescription: Doppio\nmax_score: 8\n',
  'managers/generator.js': 'console.log(process.argv[2], "1")',
  'managers/checker.js': `const [input, output] = process.argv.slice(2).map((path) => require('fs').readFileSync(path, 'utf8').trim().split(' '));
const cases = input.map((given, index) => ({ correct: Number(output[index]) === 2 * given, message: 'It is ' + 2 * given }));
console.log(JSON.stringify({ score: cases.filter((one) => one.correct).length / 2, feedback: { cases } }));`,
  'statement/statement.md': 'Raddoppia.',
};

export const POLYGON = {
  'problem.xml': `<?xml version="1.0" encoding="utf-8"?><problem short-name="twice">
<names><name language="russian" value="Вдвое"/><name language="english" value="Twice &amp; more"/></names>
<statements><statement language="english" path="statements/.html/english/problem.html"/>
<statement language="russian" path="statements/russian/problem.tex"/></statements>
<judging input-file="" output-file=""><testset name="tests">
<input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests><test method="manual" sample="true" group="0" points="0"/><test cmd="echo 2" group="1" points="10"/>
<test cmd="echo 3" group="1" points="15"/><test cmd="echo 4" group="2" points="75"/></tests>
<groups><group name="1" points-policy="complete-group"/>
<group name="2" points-policy="each-test"><dependencies><dependency group="1"/></dependencies></group></groups>
</testset></judging>
<assets><checker type="testlib"><source path="files/check.js"/></checker>
<solutions><solution tag="main"><source path="solutions/main.js"/></solution></solutions></assets></problem>`,
  'tests/01': '1\r\n',
  'files/echo.js': GENERATOR,
  'files/check.js': `const [, output, answer] = process.argv.slice(2).map((path) => require('fs').readFileSync(path, 'utf8').trim());
process.exit(Number(output !== answer));`,
  'solutions/main.js': SOLVER,
  'statements/.html/english/problem.html':
    '<div class="header">1 second</div><p>Find $$$2 &lt; n$$$.</p><img src="a.png">',
  'statements/.html/english/a.png': 'a picture',
  'statements/russian/problem.tex': String.raw`\begin{problem}{Вдвое}{in}{out}{1 s}{1 MB}Удвойте \t{n}.\end{problem}`,
};

export const LAYOUTS = { TPS, TPS_EXPORT, ITALIAN, TERRY, POLYGON };
