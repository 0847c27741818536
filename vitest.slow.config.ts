import { defineConfig } from 'vitest/config';
import base, { SLOW } from './vitest.config.js';

export default defineConfig({ ...base, test: { ...base.test, include: SLOW, exclude: [] } });
