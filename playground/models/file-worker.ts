import { serve } from './background.ts';
import { prepareModel } from './prepare.ts';

serve(prepareModel);
