import { describe, expect, it } from 'vitest';
import { formsIn, send } from '../support/forms.ts';
import { judgeForFile } from '../support/judge.ts';
import { rosterContest } from '../support/rosters.ts';

const site = await judgeForFile();
const { admin } = site;
const { slug, preview, again, confirm } = await rosterContest(site);
const namesIn = ({ rows }) => rows.map(({ name, fault }) => fault ?? name);

describe('headers', () => {
  it.each([
    'First name,Last name,Username,ID number,Institution,Email address,Groups',
    'Vorname,Nachname,Anmeldename,ID-Nummer,Institution,E-Mail-Adresse,Gruppen',
    'Nombre,Apellido(s),"Nombre de usuario","Número de ID",Institución,"Dirección de correo",Grupos',
    'Prénom,Nom de famille,Nom d’utilisateur,Numéro d’identification,Institution,Adresse de courriel,Groupes',
    "Prénom,Nom,Nom d'utilisateur,Numéro d'identification,Institution,Adresse de courriel,Groupes",
    'Nome,Cognome,Username,Codice identificativo,Istituzione,Indirizzo email,Gruppi',
    'Nome,Apelido,Nome de utilizador,Número de identificação (ID),Instituição,E-mail,Grupos',
    'Nome,Sobrenome,Nome de usuário,Número de identificação,Instituição,Endereço de email,Grupos',
    'Имя,Фамилия,Логин,Индивидуальный номер,Учреждение (организация),Адрес электронной почты,Группы',
    'الاسم الأول,الاسم الأخير,اسم المستخدم,رقم المُعرَّف,المؤسسة,عنوان البريد الإلكتروني,المجموعات',
    '名,姓,ユーザ名,IDナンバー,所属組織,メールアドレス,グループ',
    '名,姓,用户名,学号,机构,电子邮件地址,小组',
  ])("are known as Moodle's: %s", async (header) =>
    expect(await preview(`\ufeff${header}\nMira,Holm,mh,A7,North,mh@x.example,Tue\n`)).toMatchObject({
      warnings: [],
      rows: [
        { name: 'Mira Holm', username: 'mh', id: 'A7', affiliation: 'North', email: 'mh@x.example', group: 'Tue' },
      ],
    }),
  );

  it.each([
    ['Name;Vorname\nHolm;Mira', 'Mira Holm'],
    ['Name,First name\nMira Holm,Mira', 'Mira Holm'],
    ['Name,Surname\nMira Holm,Holm', 'Mira Holm'],
    ['Team name,First name\nOwls,Mira', 'Owls'],
    ['名,姓\n小明,王', '王 小明'],
  ])('give the whole name once: %j', async (text, name) => expect(namesIn(await preview(text))).toEqual([name]));

  it('name a row whose e-mail address is not one', async () =>
    expect((await preview('name,email\nAda,ada at home')).warnings).toEqual([
      expect.stringContaining('2 (ada at home)'),
    ]));
});

describe('a list of names', () => {
  it.each([
    ['Ada Lovelace\n\nAlan Turing', ['Ada Lovelace', 'Alan Turing']],
    ['Ada Lovelace,,\nAlan Turing,,', ['Ada Lovelace', 'Alan Turing']],
    ['Lovelace, Ada\nKing, Martin, Jr.\nEuclid', ['Lovelace, Ada', 'King, Martin, Jr.', 'Euclid']],
    ['"Lovelace, Ada"\r\n"Turing, Alan"', ['Lovelace, Ada', 'Turing, Alan']],
  ])('needs no header, and says that it found none: %j', async (text, names) => {
    const batch = await preview(text);
    expect([namesIn(batch), batch.warnings]).toEqual([names, [expect.stringContaining('the first one too')]]);
  });

  it.each(['name', 'Name (last, first)'])('keeps its commas below the header %s', async (header) =>
    expect(await preview(`${header}\nLovelace, Ada`)).toMatchObject({
      rows: [{ name: 'Lovelace, Ada' }],
      warnings: [],
    }),
  );

  it('is not taken for one where commas separate columns', async () => {
    expect((await preview('name, school\nAda, North')).rows).toMatchObject([{ name: 'Ada', affiliation: 'North' }]);
    for (const text of ['zoe,Zoë\njose,José', 'Ada, 9b', 'a@x.example\nb@x.example', '1001\n1002'])
      expect(await preview(text)).toMatchObject({
        rows: [],
        warnings: [expect.stringContaining('Choose the columns')],
      });
  });

  it("does not begin with Excel's line for the separator", async () =>
    expect(namesIn(await preview('sep=;\nAda Lovelace'))).toEqual(['Ada Lovelace']));

  it('loses a header that was not known, when told', async () =>
    expect(await again(await preview('Uczeń\nLovelace, Ada'), { headerRow: 1 })).toMatchObject({
      rows: [{ row: 2, name: 'Lovelace, Ada' }],
      warnings: [],
    }));
});

describe('columns chosen by hand', () => {
  const POLISH = 'Nazwisko;Imię;Uwagi;Numer\nKowal;Zoë;"a, b";17\n';
  const CHOSEN = { headerRow: '1', columns: 'lastName,firstName,,id' };
  const READ = { rows: [{ row: 2, name: 'Zoë Kowal', id: '17' }], ignoredColumns: ['Uwagi'] };

  it('come with the upload, or afterwards, and nothing is imported before', async () => {
    expect(await preview(POLISH, CHOSEN)).toMatchObject(READ);
    const first = await preview(POLISH);
    expect(first).toMatchObject({ rows: [], reading: { separator: 'semicolon', headerRow: null, columns: ',,,' } });
    expect((await confirm(first)).body.error.message).toMatch(/Choose which column/);
    expect(await again(first, CHOSEN)).toMatchObject(READ);
  });

  it('outlast a change of encoding, but not of separator', async () => {
    const mapped = await preview(Buffer.from('Kowal;\xa3ucja', 'latin1'), {
      headerRow: '0',
      columns: 'lastName,firstName',
    });
    const recoded = await again(mapped, { encoding: 'windows-1250' });
    expect(namesIn(recoded)).toEqual(['Łucja Kowal']);
    expect(namesIn(await again(recoded, { separator: 'none' }))).toEqual(['Kowal;Łucja']);
  });

  it('overrule the headers', async () =>
    expect((await preview('id,name,class\n7,Ada,9b', { columns: 'id,name,group' })).rows).toMatchObject([
      { username: 'ada', id: '7', affiliation: '', group: '9b' },
    ]));

  it.each([
    [{ columns: 'lastName,firstName' }, /which row holds the headers/],
    [{ headerRow: 1, columns: 'name,name' }, /"Name" is chosen for two columns/],
    [{ headerRow: 1, columns: 'usernameAndId,id' }, /"Id" is chosen for two columns/],
    [{ headerRow: 1, columns: 'name,lastName' }, /either the whole name/],
    [{ headerRow: 1, columns: ',email' }, /holds the name or the username/],
    [{ headerRow: 1, columns: 'constructor' }, /cannot hold "constructor"/],
    [{ headerRow: 1, columns: ',,,,name' }, /no column 5/],
    [{ headerRow: 1, columns: 'name,team' }, /has no teams/],
    [{ headerRow: 2, columns: 'name' }, /nobody below/],
    [{ headerRow: 21 }, /from 0 to 20/],
  ])('are refused as %j', async (reading, message) =>
    expect((await again(await preview(POLISH), reading)).error.message).toMatch(message),
  );

  it("are taken from the preview's page, where a mistake loses nothing", async () => {
    const columnsForm = (html) => formsIn(html).find(({ fields }) => 'headerRow' in fields);
    const page = await admin.get(`/admin/contests/${slug}/rosters/${(await preview(POLISH)).id}`);
    expect(page.text).not.toMatch(/<button>Import/);
    const refused = await send(admin, columnsForm(page.text), { headerRow: 1, 'column-1': 'id', 'column-4': 'id' });
    expect(refused.text).toContain('chosen for two columns');
    const taken = await send(admin, columnsForm(refused.text), { 'column-1': 'name' });
    expect((await admin.get(taken.headers.get('location'))).text).toMatch(/<bdi>Kowal<\/bdi>\s*<small>17</);
  });
});
