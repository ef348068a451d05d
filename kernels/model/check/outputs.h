/* What a finished launch has left in global memory: doubtful values, and outputs with gaps. */
#ifndef MODEL_CHECK_OUTPUTS_H
#define MODEL_CHECK_OUTPUTS_H

void outputs_judge(void);

#endif
