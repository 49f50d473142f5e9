import type { Upload } from '../../base/uploads/upload.ts';
import { underQuota } from '../../domain/accounts/staff-quota.ts';
import { uploadOf } from './multipart.ts';
import type { Call } from './route.ts';

/** A form whose files count towards its sender's quota. */
export const staffUpload = ({ app, user, request }: Call): Upload => underQuota(app, user, uploadOf(request));
