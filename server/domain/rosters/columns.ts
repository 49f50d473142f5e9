// What a column holds, going by its header.

import { folded } from '../../base/plain-text.ts';
import { holdsOther, nameKey } from './name-likeness.ts';
import type { Column, Columns } from './reading.ts';

/** Digits are kept, or "Team 1" would pass for a header. */
const plainHeader = (cell: string): string => folded(cell).replace(/\([^()]*\)|[^\p{L}\p{N}]/gu, '');

const headers = (...lists: string[]): string[] => lists.flatMap((list) => list.split(', ')).map(plainHeader);

// Each first line is English. The others are Moodle's, old and new, in the languages that the judge speaks.

/** Alone, each of these is the whole name. Beside a first or a last name, it may be the other part. */
const ANY_NAME = headers('name, student name, student, pupil', 'nom, nombre, nome, имя, الاسم');

/** Moodle lists all of a student's groups under these. */
const GROUP_LISTS = headers('groups', 'gruppen, grupos, groupes, gruppi, группы, المجموعات, مجموعات, グループ, 小组');

/** The headers of each kind of column. Earlier ones take priority. */
const HEADERS = {
  username: headers(
    'username, user, login, handle, account, user id, student id, team id, id',
    "Anmeldename, nombre de usuario, nom d'utilisateur, nome de utilizador, nome de usuário, identificação de usuário",
    'логин, اسم المستخدم, ユーザ名, 用户名',
  ),
  id: headers(
    'ID number, user id, student id, team id, id, SIS User ID, student number',
    "ID-Nummer, número de ID, numéro d'identification, codice identificativo, número de identificação",
    'código de identificação, индивидуальный номер, رقم المعرف, رقم بطاقة التعريف, IDナンバ, IDナンバー, 学号',
  ),
  name: headers(
    'team name, name, full name, display name, student name, team, contestant, student, pupil',
    'vollständiger Name, nombre completo, nom complet, nome completo, полное имя, الاسم كاملا, フルネーム, 全名',
  ).concat(ANY_NAME),
  firstName: headers('first name, given name, forename, first', 'Vorname, prénom, الاسم الأول, 名'),
  lastName: headers(
    'last name, surname, family name, last',
    'Nachname, apellido, apellidos, nom de famille, cognome, apelido, sobrenome, фамилия, الاسم الأخير, 姓, 姓氏',
  ),
  affiliation: headers(
    'affiliation, school, institution, organisation, organization, university, company, class',
    'institución, istituzione, instituição, учреждение, المؤسسة, مؤسسة, 所属組織, 机构',
  ),
  email: headers(
    'email address, email, mail',
    'E-Mail-Adresse, dirección de correo, adresse de courriel, indirizzo email, endereço de e-mail',
    'адрес электронной почты, عنوان البريد الإلكتروني, メールアドレス, 电子邮件地址, Email地址',
  ),
  loginId: headers('SIS Login ID'),
  group: headers(
    'section, section name, group, groups, group1, division',
    'Gruppe, grupo, groupe, gruppo, группа, مجموعة',
  ).concat(GROUP_LISTS),
  password: headers('password', 'Kennwort, contraseña, mot de passe, senha, пароль, كلمة المرور, パスワード, 密码'),
  team: headers('team, team name, team id'),
} satisfies Partial<Record<Column, string[]>>;

const CANVAS_START = /^(student|lastname,firstname),id,(sis|section)/;

/** Canvas's gradebook has these headers in every language. */
export const isCanvasHeader = (cells: string[]): boolean =>
  CANVAS_START.test(cells.slice(0, 4).map(plainHeader).join());

export const isGroupListHeader = (cell: string): boolean => GROUP_LISTS.includes(plainHeader(cell));

/** "Name" beside "Vorname" is the last name, and "Nombre" beside "Apellido" the first, unless it holds both. */
function settleNames(columns: Columns, plain: string[], below: string[][]): void {
  const name = columns.indexOf('name');
  const hasFirst = columns.includes('firstName');
  if (name < 0 || hasFirst === columns.includes('lastName')) return;
  const part = columns.indexOf(hasFirst ? 'firstName' : 'lastName');
  const pairs = below.map((cells) => [cells[name] ?? '', cells[part] ?? ''].map(nameKey)).filter(([, one]) => one);
  const whole = pairs.filter(([full = '', one = '']) => full.length > one.length && holdsOther(full, one));
  if (whole.length > pairs.length / 2 || !ANY_NAME.includes(plain[name] as string)) columns[part] = '';
  else columns[name] = hasFirst ? 'lastName' : 'firstName';
}

/** Where a contest has no teams, a team is one account, and its name that account's. */
export function columnsOf(cells: string[], below: string[][], formsTeams: boolean): Columns {
  const plain = cells.map(plainHeader);
  // Canvas's later columns are assignments, which may be called anything.
  if (isCanvasHeader(cells) && plain.includes('section')) plain.length = plain.indexOf('section') + 1;
  const columns: Columns = plain.map(() => '');
  for (const [column, names] of Object.entries(HEADERS) as [Column, string[]][]) {
    const found = names.find(
      (name) => plain.includes(name) && (column === 'team') === (formsTeams && HEADERS.team.includes(name)),
    );
    if (!found) continue;
    const position = plain.indexOf(found);
    columns[position] = columns[position] === 'username' ? 'usernameAndId' : column;
  }
  settleNames(columns, plain, below);
  return columns;
}
