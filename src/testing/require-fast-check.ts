// Each entry point that uses fast-check imports this first, since its other modules make arbitraries as they
// load. package.json allows any version, so that a project with an older one can still install the command.
import * as fc from 'fast-check';
import { UsageError } from '../support/errors.js';

// It is the newest function that we call.
if (!('noBias' in fc))
  throw new UsageError(
    "cardcheck's generators and laws need fast-check 3.20 or later, and this project has " +
      `${(fc as { __version?: string }).__version ?? 'an older one'}. Upgrade it with: npm install --save-dev fast-check@4`,
  );
