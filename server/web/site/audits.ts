import { readSite } from '../../domain/site/site.ts';
import { type AuditAction, yesOrNo } from '../http/audits.ts';

export const siteAudits = {
  change: {
    words: 'changed the site',
    subject: (call) => () => {
      const { name, contact, colour, frontPage, privacy, terms } = readSite(call.app);
      const texts = { 'Front page': frontPage, 'Privacy notice': privacy, Terms: terms };
      return { 'Site name': name, Contact: contact, Colour: colour, ...texts };
    },
  },
  logo: {
    words: "changed the site's logo",
    subject: (call) => () => ({ Logo: { opaque: readSite(call.app).logoHash ?? '' } }),
  },
  secondFactors: {
    words: 'changed whether staff need a second factor',
    subject: (call) => () => ({ Required: yesOrNo(readSite(call.app).requiresSecondFactor) }),
  },
  trialMail: { words: 'sent a trial mail' },
  failedMail: { words: 'dealt with failed mail' },
} satisfies Record<string, AuditAction>;
