from datetime import timedelta

from django.utils import timezone

from portal.core.tasks.periodic import periodic
from portal.submissions.models import Submission

KEPT_FOR = timedelta(days=1)


@periodic(every=600)
def delete_old_submissions() -> None:
    Submission.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
