// Golf without its fast path, as any other game is simulated.
import { golf } from 'cardcheck/golf';

export default { ...golf, playOut: undefined };
