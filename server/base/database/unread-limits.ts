/** SQLite's planner reads a LIMIT that is a bare parameter, and so compiles the statement again on every run. */
export const withUnreadLimits = (sql: string): string => sql.replace(/\bLIMIT (?=[?@])/g, 'LIMIT +');
