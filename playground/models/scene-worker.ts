import { serve } from './background.ts';
import { recordBuild } from './replay.ts';

serve(recordBuild);
