// The build runs this bundle once, and saves the result as skimline.schema.json.
export { settingsSchema } from './settings-schema.ts';
